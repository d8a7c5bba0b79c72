const assert = require('node:assert');
const { once } = require('node:events');
const { get } = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
const { Connection } = require('../support/connection');
const { addPlayers, createDatabase, query } = require('../support/database');
const { spread, times } = require('../support/measure');
const { startNode } = require('../support/node');
const { playGame, startGame } = require('../support/tables');
const { sized } = require('../support/size');

const SECONDS = sized(10, 0.25);
const ACCOUNT = { name: 'visitor', password: 'correct horse' };

const signIn = (connection) => connection.post(null, '/v1/tokens', ACCOUNT);

const AGAINST_BOT = { ruleset: 'battleship', opponent: 'bot-hard' };

async function playBot(connection, { token }, isOver, onWait = () => {}) {
  const path = `/v1/games/${(await connection.post(token, '/v1/games', AGAINST_BOT)).id}`;
  let waitingSince;
  while (!isOver()) {
    const { status, legalMoves } = await connection.get(token, `${path}?include=legalMoves`);
    if (status !== 'active') return;
    if (legalMoves.length === 0) {
      await sleep(20);
      continue;
    }
    if (waitingSince) onWait(performance.now() - waitingSince);
    const { game } = await connection.post(token, `${path}/moves`, legalMoves[0]);
    waitingSince = game.toMove.includes(0) ? undefined : performance.now();
  }
}

/** Reads an export until it ends or time is up, and gives its size in bytes. */
async function download(node, { token }, search, isOver = () => false) {
  const headers = { Authorization: `Bearer ${token}` };
  const [reply] = await once(get(`${node.url}/v1/games/export?${search}`, { headers }), 'response');
  if (reply.statusCode !== 200) throw new Error(`An export got ${reply.statusCode}.`);
  let bytes = 0;
  for await (const chunk of reply) {
    bytes += chunk.length;
    if (isOver()) break;
  }
  return bytes;
}

/** One table's moves, while `count` other connections each do `work` over and over. */
async function timeBeside(node, pair, count, work) {
  const until = performance.now() + SECONDS * 1000;
  const isOver = () => performance.now() >= until;
  const took = [];
  const play = (connection) =>
    playGame(connection, pair, { ruleset: 'battleship' }, (sent) => {
      took.push(performance.now() - sent);
      return !isOver();
    });
  await Promise.all(
    [play, ...times(count, () => work)].map(async (repeated) => {
      const connection = new Connection(node.url);
      while (!isOver()) await repeated(connection, isOver);
      connection.close();
    }),
  );
  return spread(took);
}

/** One player's waits for a bot, while another's standing orders keep it busy in `count` games. */
async function timeBot(node, [greedy, modest], count) {
  const busy = new Connection(node.url);
  const paths = [];
  while (paths.length < count) {
    paths.push(`/v1/games/${(await busy.post(greedy.token, '/v1/games', AGAINST_BOT)).id}`);
    await busy.post(greedy.token, `${paths.at(-1)}/moves`, { type: 'place-fleet', random: true });
  }
  const shots = times(100, (cell) => 'ABCDEFGHIJ'[cell % 10] + (1 + Math.floor(cell / 10)));
  const order = (path) => busy.send('PUT', greedy.token, `${path}/orders`, { shots });
  for (const path of paths) await order(path);

  const until = performance.now() + SECONDS * 1000;
  const isOver = () => performance.now() >= until;
  const took = [];
  // A hit ends a game's orders, so they are given again and again.
  const renewing = (async () => {
    for (let next = 0; count > 0 && !isOver(); await sleep(10)) {
      await order(paths[next++ % count]).catch((error) =>
        assert.match(error.message, /wrong-status/),
      );
    }
  })();
  const own = new Connection(node.url);
  while (!isOver()) await playBot(own, modest, isOver, (wait) => took.push(wait));
  await renewing;
  for (const connection of [busy, own]) connection.close();
  return spread(took);
}

/** Exports games whose logs are padded to over 10,000 events, and watches the node's memory. */
async function exportLongGames(node, url, pair) {
  const connection = new Connection(node.url);
  const ids = [];
  while (ids.length < sized(50, 1))
    ids.push((await startGame(connection, pair, { ruleset: 'ladya' })).id);
  connection.close();
  await query(
    url,
    `WITH padded AS (
       INSERT INTO events (game_id, seq, at, type, seat, data)
       SELECT game_id, seq + more, now(), 'draw-declined', 0, '{}'
       FROM snapshots, generate_series(1, 10000) more WHERE game_id = ANY($1))
     UPDATE snapshots SET seq = seq + 10000, game = jsonb_set(game::jsonb, '{version}', to_jsonb(seq + 10000))
     WHERE game_id = ANY($1)`,
    [ids],
  );
  const memory = [node.residentMb()];
  const sampling = setInterval(() => memory.push(node.residentMb()), 200);
  const began = performance.now();
  const bytes = await download(node, pair[0], `player=${pair[0].name}`);
  const took = Math.round(performance.now() - began);
  clearInterval(sampling);
  const [before, peak] = [memory[0], Math.max(...memory)].map(Math.round);
  return `${Math.round(bytes / 1e6)} MB in ${took} ms; ${before} MB resident before, ${peak} at most`;
}

/** What a node's heaviest work does to people's moves. */
async function neighbours() {
  const DATABASE_URL = await createDatabase();
  const node = await startNode({ DATABASE_URL });
  const [challenger, rival, ...pair] = await addPlayers(DATABASE_URL, 4);
  const readers = await addPlayers(DATABASE_URL, 30, 'reader');
  const connection = new Connection(node.url);
  await connection.post(null, '/v1/players', ACCOUNT);
  connection.close();

  console.log(`An export of long games: ${await exportLongGames(node, DATABASE_URL, readers)}`);
  await timeBeside(node, pair, 0);
  let exports = 0;
  for (const [label, count, work] of [
    ['alone', 0],
    ['beside 50 sign-ins at all times', sized(50, 1), signIn],
    [
      'beside 8 games against bot-hard',
      sized(8, 1),
      (own, isOver) => playBot(own, challenger, isOver),
    ],
    [
      'beside 300 exports',
      sized(300, 2),
      (_, isOver) =>
        download(node, readers[exports++ % readers.length], 'ruleset=battleship', isOver),
    ],
  ]) {
    console.log(`One table ${label}: ${await timeBeside(node, pair, count, work)}`);
  }
  for (const count of [0, sized(500, 2)]) {
    console.log(
      `A bot's answer beside another's ${count} games: ${await timeBot(node, [challenger, rival], count)}`,
    );
  }
  await node.stop();
}

module.exports = { neighbours };
