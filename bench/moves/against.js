const { percentile } = require('../support/measure');
const { builtCheckout, ROOT } = require('../support/node');
const { sized } = require('../support/size');
const { load, onPostgres, SECONDS } = require('./load');

/** An odd number, so that the median is one pair's ratio. */
const PAIRS = sized(15, 1);
const ROUND = { seconds: SECONDS / sized(10, 2), warmUp: 0.5 };

async function against(path) {
  const checkout = builtCheckout(path ?? sized(undefined, ROOT));
  const sides = [await onPostgres(), await onPostgres({ checkout })];
  await takeTurns(sides, checkout);
  await Promise.all(sides.map(({ node }) => node.stop()));
}

/** Two nodes take short turns, so that a machine whose speed wanders slows both alike. */
async function takeTurns(sides, other) {
  const rateOf = async ({ node, players }) => (await load(node, players, ROUND)).rate;
  // Unmeasured: the compiler and the query plans warm up.
  for (const side of [...sides, ...sides]) await rateOf(side);

  const ratios = [];
  for (let pair = 0; pair < PAIRS; pair++) {
    const rates = [];
    for (const side of pair % 2 ? [1, 0] : [0, 1]) rates[side] = await rateOf(sides[side]);
    const [ours, theirs] = rates;
    ratios.push(ours / theirs);
    console.log(`Pair ${pair + 1}: ${ours} moves/s against ${theirs}, ×${ratios[pair].toFixed(3)}`);
  }
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) =>
    percentile(ratios, share).toFixed(3),
  );
  console.log(`Against ${other}: median ×${median}, quartiles ×${low} to ×${high}`);
}

module.exports = { against, takeTurns };
