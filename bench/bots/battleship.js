const { targetMapOf } = require('../../dist/rulesets/battleship/bots/target-map');
const { battleshipStrategies } = require('../../dist/rulesets/battleship/bots/strategies');
const { placementsFor, clash } = require('../../dist/rulesets/battleship/rules/placement');
const {
  afterShot,
  EMPTY_BOARD,
  fireAt,
  isSunk,
} = require('../../dist/rulesets/battleship/rules/board');
const {
  cellName,
  columnOf,
  parseCell,
  rowOf,
  SIDE,
} = require('../../dist/rulesets/battleship/rules/cell');
const { FLEET_SIZES, parseShips } = require('../../dist/rulesets/battleship/rules/fleet');
const { dropShips, randomFleet } = require('../../dist/rulesets/battleship/rules/random-fleet');
const { view } = require('../../dist/rulesets/battleship/rules/view');
const { randomBelow, randomItem, seededRandom } = require('../../dist/platform/primitives/random');
const { spread, times } = require('../support/measure');
const { sized } = require('../support/size');

const UNIFORM_FLEETS = sized(5000, 2);
const OTHER_FLEETS = sized(300, 2);

const LAST = SIDE - 1;
const SIGHT = { viewer: 0, revealed: false };
const BOAT_PLACEMENTS = placementsFor(1);
const LARGE_PLACEMENTS = FLEET_SIZES.filter((size) => size > 1).map((size) => placementsFor(size));

function retry(attempt) {
  for (;;) {
    const result = attempt();
    if (result) return result;
  }
}

/** The large ships anywhere within an area, then the boats anywhere in the water left. */
function fleetWithin(inArea, random) {
  const choices = LARGE_PLACEMENTS.map((placements) =>
    placements.filter(({ ship }) => ship.every((deck) => inArea(rowOf(deck), columnOf(deck)))),
  );
  const large = retry(() => dropShips(random, choices));
  const water = BOAT_PLACEMENTS.filter(
    (boat) => !large.some((placement) => clash(boat, placement)),
  );
  const boatChoices = times(FLEET_SIZES.length - large.length, () => water);
  return [...large, ...retry(() => dropShips(random, boatChoices))].map(({ ship }) => ship);
}

function cornerFleet(random) {
  const [top, left] = times(2, () => randomBelow(random, 2) * LAST);
  return fleetWithin(
    (row, column) => Math.abs(row - top) < 6 && Math.abs(column - left) < 6,
    random,
  );
}

function sideFleet(random) {
  const [axis, edge] = [randomBelow(random, 2), randomBelow(random, 2) * LAST];
  return fleetWithin((...place) => Math.abs(place[axis] - edge) < 4, random);
}

const edgeFleet = (random) =>
  fleetWithin((row, column) => row % LAST === 0 || column % LAST === 0, random);

function hardsFleet(random) {
  const placing = view({ boards: [EMPTY_BOARD, EMPTY_BOARD], shooter: null }, SIGHT);
  return parseShips(battleshipStrategies.hard.move(placing, 0, random).ships);
}

/** A baseline: fires at random among the unknown cells that `narrow` leaves. */
const baseline = (narrow) => ({
  move({ boards }, _seat, random) {
    const { unknown, hits } = targetMapOf(boards[1]);
    return { type: 'shot', cell: cellName(randomItem(random, narrow(unknown, hits))) };
  },
});

function inLineWithHits(unknown, hits) {
  if (hits.length === 0) return unknown;
  const continues = (cell, along, across) =>
    hits.every((hit) => across(hit) === across(cell)) &&
    hits.some((hit) => Math.abs(along(hit) - along(cell)) === 1);
  return unknown.filter(
    (cell) => continues(cell, rowOf, columnOf) || continues(cell, columnOf, rowOf),
  );
}

const SHOOTERS = {
  random: baseline((unknown) => unknown),
  hunt: baseline(inLineWithHits),
  ...battleshipStrategies,
};

/** How long each shot took to choose, until the fleet was sunk. */
function sink(strategy, ships, random) {
  const durations = [];
  for (let board = { ...EMPTY_BOARD, ships }; !isSunk(board);) {
    const seen = view({ boards: [EMPTY_BOARD, board], shooter: 0 }, SIGHT);
    const started = performance.now();
    const move = strategy.move(seen, 0, random);
    durations.push(performance.now() - started);
    const cell = parseCell(move.cell);
    board = afterShot(board, cell, fireAt(board, cell));
  }
  return durations;
}

const sinkAll = (name, fleets) =>
  fleets.map((ships, game) => sink(SHOOTERS[name], ships, seededRandom(`bench-${name}-${game}`)));

function meanShots(games) {
  const mean = games.reduce((sum, { length }) => sum + length, 0) / games.length;
  const squares = games.reduce((sum, { length }) => sum + (length - mean) ** 2, 0);
  const error = Math.sqrt(squares / (games.length - 1) / games.length);
  return `${mean.toFixed(2)} ± ${error.toFixed(2)}`;
}

const drawFleets = (name, place, count) =>
  times(count, (game) => place(seededRandom(`bench-fleet-${name}-${game}`)));

module.exports = async function battleship() {
  console.log(`\nBattleship: mean shots ± standard error, ${UNIFORM_FLEETS} uniform fleets`);
  const uniform = drawFleets('uniform', randomFleet, UNIFORM_FLEETS);
  for (const name of Object.keys(SHOOTERS)) {
    const games = sinkAll(name, uniform);
    console.log(`  ${name.padEnd(8)}${meanShots(games)}   a shot: ${spread(games.flat())}`);
  }

  console.log(`\nBattleship: the same against packed fleets, ${OTHER_FLEETS} of each`);
  const placements = { corner: cornerFleet, side: sideFleet, edges: edgeFleet, hard: hardsFleet };
  for (const [name, place] of Object.entries(placements)) {
    const fleets = drawFleets(name, place, OTHER_FLEETS);
    const means = ['medium', 'hard'].map(
      (level) => `${level} ${meanShots(sinkAll(level, fleets))}`,
    );
    console.log(`  ${name.padEnd(8)}${means.join('   ')}`);
  }

  const durations = drawFleets('timed', timePlacing, OTHER_FLEETS);
  console.log(`  hard places a fleet: ${spread(durations)}`);
};

function timePlacing(random) {
  const started = performance.now();
  hardsFleet(random);
  return performance.now() - started;
}
