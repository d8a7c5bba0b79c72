const { setTimeout: sleep } = require('node:timers/promises');
const { Connection } = require('../support/connection');
const { addPlayers, createDatabase } = require('../support/database');
const { spread, times } = require('../support/measure');
const { startNode } = require('../support/node');
const { playGame } = require('../support/tables');
const { sized } = require('../support/size');

const SECONDS = sized(10, 0.25);
const ACCOUNT = { name: 'visitor', password: 'correct horse' };

const signIn = (connection) => connection.post(null, '/v1/tokens', ACCOUNT);

async function playBot(connection, { token }, isOver) {
  const { id } = await connection.post(token, '/v1/games', {
    ruleset: 'battleship',
    opponent: 'bot-hard',
  });
  while (!isOver()) {
    const { status, legalMoves } = await connection.get(
      token,
      `/v1/games/${id}?include=legalMoves`,
    );
    if (status !== 'active') return;
    if (legalMoves.length === 0) await sleep(20);
    else await connection.post(token, `/v1/games/${id}/moves`, legalMoves[0]);
  }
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

/** What a node's heaviest work, hashing passwords and bots' thinking, does to people's moves. */
async function neighbours() {
  const DATABASE_URL = await createDatabase();
  const node = await startNode({ DATABASE_URL });
  const [challenger, ...pair] = await addPlayers(DATABASE_URL, 3);
  const connection = new Connection(node.url);
  await connection.post(null, '/v1/players', ACCOUNT);
  connection.close();

  await timeBeside(node, pair, 0);
  for (const [label, count, work] of [
    ['alone', 0],
    ['beside 50 sign-ins at all times', sized(50, 1), signIn],
    [
      'beside 8 games against bot-hard',
      sized(8, 1),
      (own, isOver) => playBot(own, challenger, isOver),
    ],
  ]) {
    console.log(`One table ${label}: ${await timeBeside(node, pair, count, work)}`);
  }
  await node.stop();
}

module.exports = { neighbours };
