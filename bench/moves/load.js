const { Connection } = require('../support/connection');
const { addPlayers, createDatabase } = require('../support/database');
const { spread, times } = require('../support/measure');
const { startNode } = require('../support/node');
const { sized } = require('../support/size');
const { playGame } = require('../support/tables');

const TABLES = sized(32, 2);
const SECONDS = sized(Number(process.env.BENCH_SECONDS ?? 30), 1);

/** Each table plays one game after another, and makes its next move as soon as it has a reply. */
async function load(node, players, { ruleset = 'battleship', seconds = SECONDS, warmUp = 3 } = {}) {
  const from = performance.now() + sized(warmUp, 0) * 1000;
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

async function onPostgres({ url, checkout } = {}) {
  const DATABASE_URL = url ?? (await createDatabase());
  const node = await startNode({ DATABASE_URL }, checkout);
  return { node, DATABASE_URL, players: await addPlayers(DATABASE_URL, 2 * TABLES, 'table') };
}

module.exports = { load, onPostgres, SECONDS, TABLES };
