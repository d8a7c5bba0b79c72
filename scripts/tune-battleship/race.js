const { aimOf, randomFleet, sink } = require('../../bench/support/battleship');
const { seededRandom } = require('../../dist/platform/primitives/random');
const { raceFeatures } = require('../../dist/rulesets/battleship/bots/race');
const { battleshipStrategies } = require('../../dist/rulesets/battleship/bots/strategies');
const { mapMarks } = require('../../dist/rulesets/battleship/bots/target-map');
const { weighted } = require('../../dist/rulesets/battleship/bots/weighted');
const { LeastSquares } = require('./least-squares');

function fit(samples, targetOf) {
  const squares = new LeastSquares(samples[0].features.length);
  // Errors grow with the water left, and those near the end matter most.
  for (const sample of samples) {
    squares.add(sample.features, targetOf(sample), 1 / (1 + Math.max(...sample.features)));
  }
  return squares.solve(0.1);
}

/** The misses that medium still needs against uniform fleets: their mean, and how far they stray. */
function fitRace(games) {
  const random = seededRandom('tune-race');
  const samples = Array.from({ length: games }).flatMap(() => {
    const shots = sink(randomFleet(random), aimOf(battleshipStrategies.medium, random));
    return shots.map(({ board }, index) => ({
      features: raceFeatures(mapMarks(board)),
      misses: shots.slice(index).filter(({ result }) => result.outcome === 'miss').length,
    }));
  });
  const mean = fit(samples, ({ misses }) => misses);
  // A normal variable's deviation is √(π/2) times its mean distance from the mean.
  const deviation = fit(
    samples,
    ({ features, misses }) => Math.abs(misses - weighted(mean, features)) * Math.sqrt(Math.PI / 2),
  );
  return { mean, deviation };
}

module.exports = { fitRace };
