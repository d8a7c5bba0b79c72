// Fleets and games of Battleship, for the benchmark and for tuning.
const { battleshipStrategies } = require('../../dist/rulesets/battleship/bots/strategies');
const { placementsFor, clash } = require('../../dist/rulesets/battleship/rules/placement');
const {
  afterShot,
  EMPTY_BOARD,
  fireAt,
  isSunk,
} = require('../../dist/rulesets/battleship/rules/board');
const { columnOf, parseCell, rowOf, SIDE } = require('../../dist/rulesets/battleship/rules/cell');
const { FLEET_SIZES, parseShips } = require('../../dist/rulesets/battleship/rules/fleet');
const { dropShips, randomFleet } = require('../../dist/rulesets/battleship/rules/random-fleet');
const { view } = require('../../dist/rulesets/battleship/rules/view');
const { randomBelow } = require('../../dist/platform/primitives/random');
const { times } = require('./measure');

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

const PACKED = { corner: cornerFleet, side: sideFleet, edges: edgeFleet, hard: hardsFleet };

/** Every shot until the fleet is sunk, with the board before it. `aim(board)` gives a cell. */
function sink(ships, aim) {
  const shots = [];
  for (let board = { ...EMPTY_BOARD, ships }; !isSunk(board);) {
    const started = performance.now();
    const cell = aim(board);
    const duration = performance.now() - started;
    const result = fireAt(board, cell);
    shots.push({ board, cell, result, duration });
    board = afterShot(board, cell, result);
  }
  return shots;
}

const aimOf = (strategy, random) => (board) =>
  parseCell(
    strategy.move(view({ boards: [EMPTY_BOARD, board], shooter: 0 }, SIGHT), 0, random).cell,
  );

function meanAndError(values, digits = 2) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  const error = Math.sqrt(squares / (values.length - 1) / values.length);
  return `${mean.toFixed(digits)} ± ${error.toFixed(digits)}`;
}

module.exports = { aimOf, meanAndError, PACKED, randomFleet, sink };
