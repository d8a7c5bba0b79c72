const { Connection } = require('../support/connection');
const { addPlayers, createDatabase } = require('../support/database');
const { percentile } = require('../support/measure');
const { startNode } = require('../support/node');
const { addGames, migrate } = require('../support/past-games');
const { sized } = require('../support/size');

const YEAR = 365 * 24 * 3600_000;
const ROUNDS = sized(200, 1);

/** One long career's statistics, for each kind of caller, in a database that holds nothing else. */
async function statistics() {
  const DATABASE_URL = await createDatabase();
  await migrate(DATABASE_URL);
  const [regular, rival, ...others] = await addPlayers(DATABASE_URL, 100);
  const stranger = others.pop();
  const pair = (index) => [regular.id, (index % 10 ? others[index % others.length] : rival).id];
  const to = Date.now();
  // One game in twenty is unfinished or aborted.
  await addGames(DATABASE_URL, { count: sized(53_000, 50), from: to - YEAR, to, pair, logged: 0 });

  const node = await startNode({ DATABASE_URL });
  const connection = new Connection(node.url);
  for (const [label, token] of [
    ['the player', regular.token],
    ['a guest', null],
    ['a stranger', stranger.token],
    ['a private opponent', rival.token],
  ]) {
    const took = [];
    let reply;
    while (took.length < ROUNDS) {
      const sent = performance.now();
      reply = await connection.get(token, `/v1/players/${regular.name}/stats`);
      took.push(performance.now() - sent);
    }
    const [p50, p95] = [0.5, 0.95].map((share) => percentile(took, share).toFixed(1));
    console.log(`Statistics of ${reply.games} games, read by ${label}: p50 ${p50}, p95 ${p95} ms`);
  }
  connection.close();
  await node.stop();
}

module.exports = { statistics };
