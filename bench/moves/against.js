const { setTimeout: sleep } = require('node:timers/promises');
const { Connection } = require('../support/connection');
const { percentile, times } = require('../support/measure');
const { builtCheckout, ROOT } = require('../support/node');
const { sized } = require('../support/size');
const { randomGame } = require('../support/tables');
const { onPostgres, SECONDS, TABLES } = require('./load');

/** An odd number, so that the median is one pair's ratio. */
const PAIRS = sized(41, 1);
const TURN_MS = (SECONDS * 1000) / sized(30, 2);
const WARM_UP_TURNS = sized(10, 0);

async function against(path) {
  const checkout = builtCheckout(path ?? sized(undefined, ROOT));
  const sides = [await onPostgres(), await onPostgres({ checkout })];
  await takeTurns(sides, checkout);
  await Promise.all(sides.map(({ node }) => node.stop()));
}

/** A table keeps its game between turns, so that short turns see every stage of a game. */
async function* endlessTable(node, pair) {
  const connection = new Connection(node.url);
  try {
    for (;;) yield* randomGame(connection, pair, { ruleset: 'battleship' });
  } finally {
    connection.close();
  }
}

async function rateOf(tables) {
  const began = performance.now();
  let moves = 0;
  await Promise.all(
    tables.map(async (table) => {
      for (; performance.now() - began < TURN_MS; moves++) await table.next();
    }),
  );
  const rate = (moves * 1000) / (performance.now() - began);
  // What the node does after its last moves must not slow the other.
  await sleep(TURN_MS / 5);
  return rate;
}

/** Two nodes take short turns, so that a machine whose speed wanders slows both alike. */
async function takeTurns(sides, other) {
  const loads = sides.map(({ node, players }) =>
    times(TABLES, (table) => endlessTable(node, players.slice(2 * table, 2 * table + 2))),
  );
  const pairs = [];
  for (let pair = 0; pair < WARM_UP_TURNS + PAIRS; pair++) {
    const rates = [];
    for (const side of pair % 2 ? [1, 0] : [0, 1]) rates[side] = await rateOf(loads[side]);
    if (pair >= WARM_UP_TURNS) pairs.push(rates);
  }
  await Promise.all(loads.flat().map((table) => table.return()));

  const [ours, theirs] = [0, 1].map((side) => {
    const rates = pairs.map((pair) => pair[side]);
    return Math.round(percentile(rates, 0.5));
  });
  const ratios = pairs.map(([first, second]) => first / second);
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) =>
    percentile(ratios, share).toFixed(3),
  );
  console.log(`Against ${other}: ${ours} moves/s to ${theirs}`);
  console.log(`  ${PAIRS} pairs: median ×${median}, quartiles ×${low} to ×${high}`);
}

module.exports = { against, takeTurns };
