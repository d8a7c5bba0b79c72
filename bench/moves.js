// npm run bench [-- compare ladya embedded neighbours]; and, only when named: archive soak
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { createServer } = require('node:net');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { neighbours } = require('./moves/neighbours');
const { openArchives } = require('./support/archives');
const { Connection } = require('./support/connection');
const { addPlayers, createDatabase } = require('./support/database');
const { percentile, runParts, spread, times } = require('./support/measure');
const { startNode } = require('./support/node');
const { pgbenchAppend } = require('./support/pgbench');
const { playGame } = require('./support/tables');

const TABLES = 32;
const WARM_UP_SECONDS = 3;
const SECONDS = Number(process.env.BENCH_SECONDS ?? 30);
const PEER = join(__dirname, 'peer');

/** Each table plays one game after another, and makes its next move as soon as it has a reply. */
async function load(node, players, { ruleset = 'battleship', seconds = SECONDS } = {}) {
  const from = performance.now() + WARM_UP_SECONDS * 1000;
  const until = from + seconds * 1000;
  const [all, early, late] = [[], [], []];
  const onMove = (sent, { ply }) => {
    const now = performance.now();
    if (now >= until) return false;
    if (now < from) return true;
    all.push(now - sent);
    if (ply > 1 && ply <= 30) early.push(now - sent);
    if (ply > 100 && ply <= 130) late.push(now - sent);
    return true;
  };
  await Promise.all(
    times(TABLES, async (table) => {
      const connection = new Connection(node.url);
      const pair = players.slice(2 * table, 2 * table + 2);
      while (performance.now() < until) await playGame(connection, pair, { ruleset }, onMove);
      connection.close();
    }),
  );
  const rate = Math.round(all.length / seconds);
  return { rate, early, late, summary: `${rate} moves/s, ${spread(all)}` };
}

async function onPostgres(DATABASE_URL) {
  const node = await startNode({ DATABASE_URL: (DATABASE_URL ??= await createDatabase()) });
  return { node, DATABASE_URL, players: await addPlayers(DATABASE_URL, 2 * TABLES, 'table') };
}

async function peer(env) {
  if (!fs.existsSync(join(PEER, 'node_modules'))) {
    execFileSync('npm', ['install', '--ignore-scripts', '--silent'], {
      cwd: PEER,
      stdio: 'inherit',
    });
  }
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const options = { cwd: PEER, env: { ...env, PORT: probe.address().port, N: TABLES, SECONDS } };
  await once(probe.close(), 'close');
  const server = spawn(process.execPath, ['server.cjs'], {
    ...options,
    stdio: ['ignore', 'pipe', 2],
  });
  try {
    await once(server.stdout, 'data');
    server.stdout.resume();
    const lines = execFileSync(process.execPath, ['load.cjs'], options).toString().trim();
    return JSON.parse(lines.split('\n').at(-1));
  } finally {
    server.kill();
  }
}

async function compare() {
  const { node, players, DATABASE_URL } = await onPostgres();
  const { rate, summary, early, late } = await load(node, players);
  const [first, last] = [early, late].map((took) => percentile(took, 0.5).toFixed(1));
  console.log(`Flotilla on PostgreSQL: ${summary}, ${node.residentMb().toFixed(0)} MB resident`);
  console.log(`  median at plies 2-30: ${first} ms; at plies 101-130: ${last} ms`);
  console.log(`  ready in ${node.readyMs.toFixed(0)} ms, migrations included`);
  await node.stop();

  for (const [label, env] of [
    ['on PostgreSQL', { DATABASE_URL: await createDatabase() }],
    ['with no database', {}],
  ]) {
    const { movesPerSecond, p99Ms } = await peer(env);
    const ratio = (rate / movesPerSecond).toFixed(2);
    console.log(
      `boardgame.io ${label}: ${movesPerSecond} moves/s, p99 ${p99Ms} ms; ours is ×${ratio}`,
    );
  }
  const tps = await pgbenchAppend(DATABASE_URL, TABLES, Math.min(SECONDS, 10));
  console.log(`pgbench on our append, one move a commit: ${tps} commits/s`);
}

async function ladya() {
  const { node, players } = await onPostgres();
  const { summary } = await load(node, players, { ruleset: 'ladya' });
  console.log(`Ladya on PostgreSQL, reading legalMoves before each move: ${summary}`);
  await node.stop();
}

async function embedded() {
  const DATA_DIR = fs.mkdtempSync(join(tmpdir(), 'flotilla-bench-'));
  const first = await startNode({ DATA_DIR });
  const connection = new Connection(first.url);
  const players = [];
  for (let index = 0; index < 2 * TABLES; index++) {
    const account = { name: `table${index}`, password: 'correct horse' };
    players.push(await connection.post(null, '/v1/players', account));
  }
  connection.close();
  await first.stop();
  const node = await startNode({ DATA_DIR });
  const { summary } = await load(node, players);
  console.log(`The embedded database: ${summary}, ${node.residentMb().toFixed(0)} MB resident`);
  console.log(
    `  ready in ${node.readyMs.toFixed(0)} ms; the first time, ${first.readyMs.toFixed(0)} ms`,
  );
  await node.stop();
  fs.rmSync(DATA_DIR, { recursive: true });
}

/** An empty database and one of a million games take turns. */
async function archive() {
  const sides = [await onPostgres(), await onPostgres((await openArchives()).urls[1])];
  const moves = [0, 0];
  for (const side of [0, 1, 1, 0]) {
    moves[side] +=
      (await load(sides[side].node, sides[side].players, { seconds: SECONDS / 2 })).rate / 2;
  }
  const cost = (moves[0] / moves[1]).toFixed(2);
  console.log(
    `With no stored games ${moves[0]} moves/s, with a million ${moves[1]}: a move costs ×${cost}`,
  );
  await Promise.all(sides.map(({ node }) => node.stop()));
}

async function soak() {
  const { node, players } = await onPostgres();
  const peaks = times(10, () => 0);
  let second = 0;
  const sampling = setInterval(() => {
    const minute = Math.min(Math.floor(second++ / 60), 9);
    peaks[minute] = Math.max(peaks[minute], Math.round(node.residentMb()));
  }, 1000);
  const { summary } = await load(node, players, { seconds: 600 });
  clearInterval(sampling);
  console.log(`Ten minutes: ${summary}; peak MB resident each minute: ${peaks.join(', ')}`);
  await node.stop();
}

runParts({ compare, ladya, embedded, neighbours }, { archive, soak });
