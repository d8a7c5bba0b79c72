// node scripts/tune-battleship.js race [GAMES] [FILE]
// Fits the review's model of the race. See docs/api/bots-battleship.md.
const { writeFileSync } = require('node:fs');
const path = require('node:path');
const { aimOf, randomFleet, sink } = require('../bench/support/battleship');
const { seededRandom } = require('../dist/platform/primitives/random');
const { raceFeatures } = require('../dist/rulesets/battleship/bots/race');
const { battleshipStrategies } = require('../dist/rulesets/battleship/bots/strategies');
const { mapMarks } = require('../dist/rulesets/battleship/bots/target-map');

const BOTS = path.join(__dirname, '../src/rulesets/battleship/bots');

const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);

/** Ridge regression, a sample at a time. */
class LeastSquares {
  constructor(size) {
    this.rows = Array.from({ length: size }, () => new Float64Array(size + 1));
  }

  add(features, target, weight = 1) {
    const { rows } = this;
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i];
      const scaled = features[i] * weight;
      if (scaled === 0) continue;
      for (let j = 0; j < rows.length; j++) row[j] += scaled * features[j];
      row[rows.length] += scaled * target;
    }
  }

  solve(ridge) {
    const rows = this.rows.map((row, i) => row.with(i, row[i] + ridge));
    rows.forEach((pivot, i) => {
      for (const row of rows) {
        if (row === pivot) continue;
        const factor = row[i] / pivot[i];
        for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
      }
    });
    return rows.map((row, i) => row[rows.length] / row[i]);
  }
}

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
    ({ features, misses }) => Math.abs(misses - dot(mean, features)) * Math.sqrt(Math.PI / 2),
  );
  return { mean, deviation };
}

const PARTS = {
  race: { tune: fitRace, games: 3000, name: 'RACE_WEIGHTS', file: 'race-weights.ts' },
};

async function main(partName, games, file) {
  const part = Object.hasOwn(PARTS, partName) && PARTS[partName];
  if (!part || (games !== undefined && !/^[1-9]\d*$/.test(games))) {
    console.error(
      `Usage: node scripts/tune-battleship.js ${Object.keys(PARTS).join('|')} [GAMES] [FILE]`,
    );
    process.exit(2);
  }
  const weights = JSON.stringify(part.tune(Number(games ?? part.games)), (_, value) =>
    typeof value === 'number' ? Number(value.toFixed(4)) : value,
  );
  const source = `// Written by \`node scripts/tune-battleship.js ${partName}\`.\nexport const ${part.name} = ${weights};`;
  const prettier = require('prettier');
  const filepath = path.join(BOTS, part.file);
  const style = await prettier.resolveConfig(filepath);
  writeFileSync(file ?? filepath, await prettier.format(source, { ...style, filepath }));
}

main(...process.argv.slice(2));
