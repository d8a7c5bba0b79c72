// node scripts/train-ladya.js [GAMES] [FILE]
// Learns the hard Ladya bot's weights by TD(λ) in self-play. See docs/api/bots-ladya.md.
const { writeFileSync } = require('node:fs');
const path = require('node:path');
const { bestSail, hasWon, nextThrower } = require('../dist/rulesets/ladya/bots/choice');
const { Network, OUTPUT_ROW, UNITS, WEIGHT_COUNT } = require('../dist/rulesets/ladya/bots/network');
const { randomItem, seededRandom } = require('../dist/platform/primitives/random');
const { START } = require('../dist/rulesets/ladya/rules/board');
const { DEFAULT_HOUSE_RULES: houseRules, FACES } = require('../dist/rulesets/ladya/rules/types');

const SEED = 'tune-self-play';
const GAMES = 55_000;
const LAMBDA = 0.6;
const FIRST_RATE = 0.02;
const LAST_RATE = 0.001;
const WEIGHTS_FILE = path.join(__dirname, '../src/rulesets/ladya/bots/weights.ts');

function untrainedNetwork(random) {
  const weights = Float64Array.from({ length: WEIGHT_COUNT }, (_, index) =>
    index % UNITS === 0 ? 0 : (random() - 0.5) * 0.4,
  );
  weights[OUTPUT_ROW] = 1;
  return new Network(weights);
}

/** The position before each throw of one game. The last thrower is the winner. */
function selfPlay(network, random) {
  const positions = [];
  for (let board = START, thrower = 0; ;) {
    positions.push({ board, thrower });
    const dice = [randomItem(random, FACES), randomItem(random, FACES)];
    board = bestSail(network.judge, board, thrower, dice, houseRules, random)?.board ?? board;
    if (hasWon(board, thrower)) return positions;
    thrower = nextThrower(thrower, dice);
  }
}

/** One gradient step on cross-entropy. Returns the thrower's chance as estimated before it. */
function nudge(network, { board, thrower }, target, rate) {
  const estimate = 1 / (1 + Math.exp(-network.logOdds(board, thrower, houseRules)));
  const step = rate * (target - estimate);
  const { weights, units } = network;
  const { indices, values, length } = network.features;
  for (let unit = 0; unit < UNITS; unit++) {
    if (unit > 0 && units[unit] === 0) continue;
    const unitStep = step * weights[OUTPUT_ROW + unit];
    for (let feature = 0; feature < length; feature++) {
      weights[indices[feature] * UNITS + unit] += unitStep * values[feature];
    }
    if (unit > 0) weights[OUTPUT_ROW + unit] += step * units[unit];
  }
  return estimate;
}

/** Walks back from the win, moving each estimate towards its λ-return. */
function learn(network, positions, rate) {
  let target = 1;
  let seat = positions.at(-1).thrower;
  for (const position of positions.toReversed()) {
    if (position.thrower !== seat) target = 1 - target;
    seat = position.thrower;
    target = LAMBDA * target + (1 - LAMBDA) * nudge(network, position, target, rate);
  }
}

function train(games) {
  const random = seededRandom(SEED);
  const network = untrainedNetwork(random);
  for (let game = 1; game <= games; game++) {
    const rate = FIRST_RATE + ((LAST_RATE - FIRST_RATE) * game) / games;
    learn(network, selfPlay(network, random), rate);
    if (game % 5000 === 0) console.log(`${game} games, ${process.uptime().toFixed(0)} s`);
  }
  return network.weights;
}

function sourceOf(weights, games) {
  const rows = [];
  for (let start = 0; start < weights.length; start += UNITS) {
    const row = Array.from(weights.subarray(start, start + UNITS), (weight) => weight.toFixed(4));
    rows.push(`  ${row.join(', ')},\n`);
  }
  return (
    `// Written by scripts/train-ladya.js after ${games} games of self-play. Do not edit.\n` +
    `// prettier-ignore\nexport const WEIGHTS: readonly number[] = [\n${rows.join('')}];\n`
  );
}

const games = Number(process.argv[2] ?? GAMES);
if (!Number.isInteger(games) || games < 1) {
  console.error(`The number of games must be a whole number above 0, not "${process.argv[2]}".`);
  process.exit(2);
}
const file = process.argv[3] ?? WEIGHTS_FILE;
writeFileSync(file, sourceOf(train(games), games));
console.log(`Wrote ${path.relative('.', file)}. Build again to play with it.`);
