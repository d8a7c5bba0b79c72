// npm run bench [-- compare ladya embedded neighbours]; and, only when named: archive soak syncing, against CHECKOUT
const { execFileSync, spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { createServer } = require('node:net');
const { join } = require('node:path');
const { against } = require('./moves/against');
const { embedded, syncing } = require('./moves/embedded');
const { load, onPostgres, SECONDS, TABLES } = require('./moves/load');
const { neighbours } = require('./moves/neighbours');
const { openArchives } = require('./support/archives');
const { createDatabase } = require('./support/database');
const { percentile, runParts, times } = require('./support/measure');
const { pgbenchAppend } = require('./support/pgbench');
const { sized } = require('./support/size');

const PEER = join(__dirname, 'peer');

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

  const peers = [
    ['on PostgreSQL', { DATABASE_URL: await createDatabase() }],
    ['with no database', {}],
  ];
  // A smoke run does not wait for the peer's packages to install.
  for (const [label, env] of sized(peers, [])) {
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

/** An empty database and one of a million games take turns. */
async function archive() {
  const sides = [await onPostgres(), await onPostgres({ url: (await openArchives()).urls[1] })];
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
  const { summary } = await load(node, players, { seconds: sized(600, 1) });
  clearInterval(sampling);
  console.log(`Ten minutes: ${summary}; peak MB resident each minute: ${peaks.join(', ')}`);
  await node.stop();
}

runParts({ compare, ladya, embedded, neighbours }, { archive, soak, syncing, against });
