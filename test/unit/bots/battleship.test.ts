import { seededRandom } from '../../../src/platform/primitives/random';
import { countedOdds } from '../../../src/rulesets/battleship/bots/counted-odds';
import { placementPrior } from '../../../src/rulesets/battleship/bots/habits';
import { placementOdds } from '../../../src/rulesets/battleship/bots/placement-odds';
import { battleshipStrategies } from '../../../src/rulesets/battleship/bots/strategies';
import { openPlacements, targetMapOf } from '../../../src/rulesets/battleship/bots/target-map';
import {
  afterShot,
  checkTarget,
  EMPTY_BOARD,
  fireAt,
  isSunk,
} from '../../../src/rulesets/battleship/rules/board';
import { cellName, parseCell } from '../../../src/rulesets/battleship/rules/cell';
import { parseShips } from '../../../src/rulesets/battleship/rules/fleet';
import { cellsAround } from '../../../src/rulesets/battleship/rules/placement';
import { view } from '../../../src/rulesets/battleship/rules/view';
import { LEVELS } from '../../../src/rulesets/kit/bots/strategy';
import { otherSeat, withSeat } from '../../../src/rulesets/kit/rules/seat';

const EMPTY_BOARDS = [EMPTY_BOARD, EMPTY_BOARD];

const facing = (board, seat = 0) =>
  view(
    { boards: withSeat(EMPTY_BOARDS, otherSeat(seat), board), shooter: seat },
    { viewer: seat, revealed: false },
  );

function place(level, seed) {
  const placing = view({ boards: EMPTY_BOARDS, shooter: null }, { viewer: 0, revealed: false });
  return parseShips(battleshipStrategies[level].move(placing, 0, seededRandom(seed)).ships);
}

const aim = (level, board, random, seat = 0) =>
  battleshipStrategies[level].move(facing(board, seat), seat, random).cell;

/** A board from its top rows. The rest is all misses. */
const drawn = (afloat, ...rows) => ({ ships: null, afloat, marks: rows.join('').padEnd(100, 'o') });

const fired = (board, cell) => afterShot(board, cell, fireAt(board, cell));

describe.each(LEVELS)('%s', (level) => {
  test('places a legal fleet, a new one for each seed', () => {
    const fleets = [1, 2, 3, 4].map((seed) => place(level, seed));
    for (const fleet of fleets) expect(fleet).toHaveLength(10);
    expect(new Set(fleets.map(String)).size).toBe(4);
    expect(place(level, 1)).toEqual(fleets[0]);
  });

  test.each([0, 1])('sinks a fleet from seat %i, though several ships start wounded', (seat) => {
    const ships = place('hard', seat);
    const random = seededRandom(seat);
    let board = ships
      .slice(0, 3)
      .map(([bow]) => bow)
      .reduce(fired, { ...EMPTY_BOARD, ships });
    while (!isSunk(board)) {
      const cell = parseCell(aim(level, board, random, seat));
      expect(checkTarget(board, cell)).toBeNull();
      board = fired(board, cell);
    }
  });
});

describe.each(['medium', 'hard'])('%s', (level) => {
  const choices = (board) =>
    new Set(Array.from({ length: 12 }, (_, seed) => aim(level, board, seededRandom(seed))));

  test('follows a wounded ship along its line, to either end', () => {
    const board = drawn([3], '..........', '....xx....', '..........');
    expect(choices(board)).toEqual(new Set(['D2', 'G2']));
  });

  test('does not try a direction in which the ship cannot fit', () => {
    // Hard fires only beside a hit.
    const decks = { medium: ['B1', 'C1'], hard: ['B1'] }[level];
    expect(choices(drawn([3], 'x...oooooo', '.ooooooooo'))).toEqual(new Set(decks));
  });
});

test('hard fires at the middle of the only water that holds the last ship', () => {
  expect(aim('hard', drawn([3], '..o.....o.'), seededRandom(1))).toBe('F1');
});

test('the odds of a placement allow for the room that other ships need', () => {
  const targets = targetMapOf(facing(drawn([2, 1], '....oooooo')).boards[1]);
  const placements = openPlacements(targets);
  const odds = placementOdds(
    placements,
    targets.afloat,
    placementPrior(targets, placements).fill(1),
  );
  const named = placements.map(({ ship }, index) => [
    ship.map(cellName).join(),
    +odds[index].toFixed(3),
  ]);
  expect(Object.fromEntries(named)).toEqual({
    'A1,B1': 0.5,
    'B1,C1': 0,
    'C1,D1': 0.5,
    A1: 0.5,
    B1: 0,
    C1: 0,
    D1: 0.5,
  });
});

test('the odds allow for a crowd, in which a corner is worth more than it seems', () => {
  const board = drawn([3, 3, 2, 2, 2, 1, 1, 1, 1], ...Array(7).fill('.........o'));
  const targets = targetMapOf(facing(board).boards[1]);
  const placements = openPlacements(targets);
  const odds = placementOdds(
    placements,
    targets.afloat,
    new Float64Array(placements.length).fill(1),
  );
  const exact = countedOdds(targets);
  const errors = placements.map(({ id, ship }, index) =>
    ship.includes(0) ? odds[index] - exact[id] : 0,
  );
  expect(Math.abs(errors.reduce((sum, error) => sum + error))).toBeLessThan(0.05);
});

test('wrecks along the edges make hard expect more ships there', () => {
  const edgeOverMiddle = (ships) => {
    const board = ships.flat().reduce(fired, { ...EMPTY_BOARD, ships });
    const targets = targetMapOf(facing(board).boards[1]);
    const placements = openPlacements(targets);
    const prior = placementPrior(targets, placements);
    const at = (decks) => prior[placements.findIndex(({ ship }) => ship.join() === decks)];
    return at('94,95') / at('44,45');
  };
  expect(
    edgeOverMiddle([
      [0, 1, 2, 3],
      [39, 49, 59],
      [60, 70, 80],
    ]),
  ).toBeGreaterThan(5);
  expect(
    edgeOverMiddle([
      [11, 12, 13, 14],
      [38, 48, 58],
      [61, 71, 81],
    ]),
  ).toBeCloseTo(1, 1);
});

test("hard's large ships leave the boats more water than a uniform fleet's do", () => {
  const water = (level) => {
    const left = [1, 2, 3, 4, 5, 6].map((seed) => {
      const large = place(level, seed).filter((ship) => ship.length > 1);
      return 100 - new Set(large.flatMap((ship) => [...ship, ...cellsAround(ship)])).size;
    });
    return left.reduce((sum, cells) => sum + cells) / left.length;
  };
  expect(water('hard')).toBeGreaterThan(water('medium') + 10);
});
