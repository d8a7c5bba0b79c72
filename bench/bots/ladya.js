const { hasWon, nextThrower } = require('../../dist/rulesets/ladya/bots/choice');
const { ladyaStrategies } = require('../../dist/rulesets/ladya/bots/strategies');
const { randomItem, seededRandom } = require('../../dist/platform/primitives/random');
const { afterStep, crewSize, holeNamed, START } = require('../../dist/rulesets/ladya/rules/board');
const { canSail, sails } = require('../../dist/rulesets/ladya/rules/moves');
const { DEFAULT_HOUSE_RULES: houseRules, FACES } = require('../../dist/rulesets/ladya/rules/types');
const { view } = require('../../dist/rulesets/ladya/rules/view');
const { percentile } = require('../support/measure');
const { sized } = require('../support/size');

// A player takes the board, its seat, the dice and chance, and returns the board after its sail.

const atRandom = (board, seat, dice, random) =>
  randomItem(random, sails(board, seat, dice, houseRules)).board;

function greedy(board, seat, dice, random) {
  const boards = sails(board, seat, dice, houseRules).map((sail) => sail.board);
  const enemies = boards.map((after) => crewSize(after, 1 - seat));
  const fewest = Math.min(...enemies);
  return randomItem(
    random,
    boards.filter((_, index) => enemies[index] === fewest),
  );
}

/** A built-in opponent, asked as the server asks it. Adds each decision's time to `times`. */
const bot = (level, times) => (board, seat, dice, random) => {
  const seen = view({ board, dice });
  const started = performance.now();
  const { steps } = ladyaStrategies[level].move(seen, seat, random, { houseRules });
  times?.push(performance.now() - started);
  return steps.reduce(
    (before, { from, to }) => afterStep(before, seat, holeNamed(from), holeNamed(to)),
    board,
  );
};

/** Seat 0 throws first, and nobody offers a draw. */
function winnerOf(players, random) {
  for (let board = START, seat = 0; ;) {
    const dice = [randomItem(random, FACES), randomItem(random, FACES)];
    if (canSail(board, seat, dice)) board = players[seat](board, seat, dice, random);
    if (hasWon(board, seat)) return seat;
    seat = nextThrower(seat, dice);
  }
}

function winRate(player, opponent, games, seed) {
  let wins = 0;
  for (let game = 0; game < games; game++) {
    const seat = game % 2;
    const players = seat === 0 ? [player, opponent] : [opponent, player];
    if (winnerOf(players, seededRandom(`${seed}-${game}`)) === seat) wins++;
  }
  const share = wins / games;
  const error = Math.sqrt((share * (1 - share)) / games);
  return `${(100 * share).toFixed(1)}% ± ${(100 * error).toFixed(1)}`;
}

/** Seeds that start with "bench" are kept for reported figures: tune with others. */
module.exports = async function benchLadya({ games = sized(5000, 2), seed = 'bench' } = {}) {
  const times = [];
  const matches = [
    ['random', atRandom, 'greedy', greedy],
    ['easy', bot('easy'), 'greedy', greedy],
    ['medium', bot('medium'), 'greedy', greedy],
    ['hard', bot('hard', times), 'greedy', greedy],
    ['hard', bot('hard', times), 'medium', bot('medium')],
  ];
  console.log(`\nLadya: wins ± standard error over ${games} games, sides alternated\n`);
  console.log('| player | opponent | wins |\n| --- | --- | --- |');
  for (const [name, player, opponentName, opponent] of matches) {
    const rate = winRate(player, opponent, games, `${seed}-${name}-${opponentName}`);
    console.log(`| ${name} | ${opponentName} | ${rate} |`);
  }
  const [median, slow] = [0.5, 0.99].map((share) => percentile(times, share).toFixed(2));
  console.log(`\nHard decides in ${median} ms at p50, ${slow} ms at p99 (${times.length} moves).`);
};
