import { type Random, randomItem, seededRandom } from '../../../src/platform/primitives/random';
import { type Level, LEVELS } from '../../../src/rulesets/kit/bots/strategy';
import { type Seat, SEATS } from '../../../src/rulesets/kit/rules/seat';
import {
  cellsOf,
  forEachSail,
  THROW_CHANCES,
  THROWS,
} from '../../../src/rulesets/ladya/bots/cells';
import { hasWon, nextThrower } from '../../../src/rulesets/ladya/bots/choice';
import { chanceAfter } from '../../../src/rulesets/ladya/bots/judge';
import { bestGains, materialLead } from '../../../src/rulesets/ladya/bots/material';
import { Network } from '../../../src/rulesets/ladya/bots/network';
import { ladyaStrategies } from '../../../src/rulesets/ladya/bots/strategies';
import {
  afterStep,
  HOLE_NAMES,
  holeNamed,
  SIDES,
  START,
} from '../../../src/rulesets/ladya/rules/board';
import { canSail, isLegalSail, sails } from '../../../src/rulesets/ladya/rules/moves';
import {
  type Board,
  DEFAULT_HOUSE_RULES,
  type Dice,
  FACES,
} from '../../../src/rulesets/ladya/rules/types';
import { view } from '../../../src/rulesets/ladya/rules/view';
import { ladya } from '../engine/ladya/boat';

const HOUSE_RULES = [{ wakeStep: true }, { wakeStep: false }];

const boardWith = (sailors: Record<string, string>) =>
  HOLE_NAMES.map((name) => sailors[name] ?? '.').join('');

const viewOf = (board: Board, dice: Dice | null) => view({ ...ladya.initial, board, dice });

/** From nearly empty to crowded, so that sailors often block each other. */
function randomBoard(random: Random): Board {
  const density = 0.1 + 0.7 * random();
  return HOLE_NAMES.map((_, hole) => {
    if (random() > density) return '.';
    const sleeper = SIDES[0].includes(hole) ? ['x'] : SIDES[1].includes(hole) ? ['o'] : [];
    return randomItem(random, ['X', 'O', ...sleeper]);
  }).join('');
}

function play(
  level: Level,
  board: Board,
  seat: Seat,
  dice: Dice,
  random: Random,
  houseRules = DEFAULT_HOUSE_RULES,
): Board {
  const steps = ladyaStrategies[level]
    .move(viewOf(board, dice), seat, random, { rulesVersion: 1, houseRules })
    .steps.map(({ from, to }) => ({ from: holeNamed(from), to: holeNamed(to) }));
  if (!isLegalSail(board, seat, dice, houseRules, steps))
    throw new Error(`Illegal: ${dice} on ${board}`);
  return steps.reduce((before, { from, to }) => afterStep(before, seat, from, to), board);
}

function winnerOf(levels: Level[], random: Random, houseRules): Level {
  for (let board = START, seat: Seat = 0; ;) {
    const dice: Dice = [randomItem(random, FACES), randomItem(random, FACES)];
    if (canSail(board, seat, dice))
      board = play(levels[seat], board, seat, dice, random, houseRules);
    if (hasWon(board, seat)) return levels[seat];
    seat = nextThrower(seat, dice);
  }
}

describe('material', () => {
  it('weighs the ten throws as the sixteen falls of two dice', () => {
    const falls = FACES.flatMap((one) => FACES.map((other) => [one, other].sort().join()));
    expect(THROWS).toHaveLength(10);
    expect(THROW_CHANCES).toEqual(
      THROWS.map((dice) => falls.filter((fall) => fall === dice.toSorted().join()).length / 16),
    );
  });

  it.each(HOUSE_RULES)("finds each throw's best gain as the engine does, with %j", (houseRules) => {
    const random = seededRandom('gains');
    const gains = new Float64Array(THROWS.length);
    for (let count = 0; count < 150; count++) {
      const board = randomBoard(random);
      const seat = randomItem(random, SEATS);
      const lead = materialLead(cellsOf(board), seat);
      const expected = THROWS.map((dice) =>
        Math.max(
          0,
          ...sails(board, seat, dice, houseRules).map(
            (sail) => materialLead(cellsOf(sail.board), seat) - lead,
          ),
        ),
      );
      bestGains(cellsOf(board), seat, houseRules, 2.5, gains);
      expect({ board, seat, gains: [...gains] }).toEqual({ board, seat, gains: expected });
    }
  });
});

it.each(HOUSE_RULES)(
  "the search reaches the same boards as the engine's sails, with %j",
  (houseRules) => {
    const random = seededRandom('sails');
    for (let count = 0; count < 300; count++) {
      const [board, seat] = [randomBoard(random), randomItem(random, SEATS)];
      const cells = cellsOf(board);
      THROWS.forEach((dice, thrown) => {
        const reached = new Set();
        forEachSail(cells, seat, thrown, houseRules, () =>
          reached.add(String.fromCharCode(...cells)),
        );
        const expected = sails(board, seat, dice, houseRules).map((sail) => sail.board);
        expect([board, seat, dice, [...reached].sort()]).toEqual([
          board,
          seat,
          dice,
          expected.sort(),
        ]);
      });
    }
  },
);

const chance = (board: Board, thrower: Seat, depth = 0, rules = DEFAULT_HOUSE_RULES) =>
  chanceAfter(board, thrower, thrower, rules, depth);

/** The thrower's chance by the engine's own sails, from those one throw later. */
const backedUp = (board: Board, seat: Seat) =>
  THROWS.reduce((mean, dice, thrown) => {
    const boards = canSail(board, seat, dice)
      ? sails(board, seat, dice, DEFAULT_HOUSE_RULES).map((sail) => sail.board)
      : [board];
    const chances = boards.map((after) =>
      chanceAfter(after, seat, nextThrower(seat, dice), DEFAULT_HOUSE_RULES, 0),
    );
    return mean + THROW_CHANCES[thrown] * Math.max(...chances);
  }, 0);

describe('the endings', () => {
  it('agree with an independent solver', () => {
    expect(chance(boardWith({ m1: 'X', m6: 'O' }), 0)).toBeCloseTo(0.692, 4);
    expect(chance(boardWith({ b6: 'X', a6: 'O' }), 0)).toBeCloseTo(0.3756, 4);
  });

  it('are each worth the mean of their best sails', () => {
    const random = seededRandom('endings');
    for (let count = 0; count < 1000; count++) {
      const board = boardWith(
        Object.fromEntries(
          [...'XOXO'].map((sailor) => [randomItem(random, HOLE_NAMES), sailor]).slice(count % 3),
        ),
      );
      if (SEATS.some((seat) => hasWon(board, seat))) continue;
      for (const seat of SEATS) expect(chance(board, seat)).toBeCloseTo(backedUp(board, seat), 4);
    }
  });
});

describe('the network', () => {
  it('judges both seats alike', () => {
    const board = boardWith({ a9: 'x', m2: 'X', b7: 'X', m6: 'O', b3: 'o' });
    const mirror = boardWith({ b9: 'o', m2: 'O', a7: 'O', m6: 'X', a3: 'x' });
    expect(chance(mirror, 1)).toBeCloseTo(chance(board, 0), 9);
  });

  it('expects four sailors to beat one, whoever throws', () => {
    const board = boardWith({ a9: 'x', a10: 'x', m2: 'X', m4: 'X', m9: 'O' });
    expect(chance(board, 0)).toBeGreaterThan(0.75);
    expect(chance(board, 1)).toBeLessThan(0.25);
  });

  it('looks ahead through every throw, passes included', () => {
    const board = boardWith({ a9: 'x', a10: 'x', m2: 'X', m4: 'X', b3: 'o', b4: 'o' });
    for (const seat of SEATS) expect(chance(board, seat, 1)).toBeCloseTo(backedUp(board, seat), 9);
  });

  it.each([0, 1])('sees what a wake would capture under the house rules, at depth %d', (depth) => {
    // With the step, A IV wakes a1 onto m5. Without it, no wake gets that far.
    const board = boardWith({ a1: 'x', a2: 'x', m5: 'O' });
    const [withStep, without] = HOUSE_RULES.map((rules) => chance(board, 0, depth, rules));
    expect(withStep).toBeGreaterThan(without);
  });

  it('refuses weights of another shape', () => {
    expect(() => new Network(new Float64Array(3))).toThrow(/weights, not 3/);
  });
});

describe.each(LEVELS)('%s', (level) => {
  it('captures the last enemy when it can', () => {
    const board = boardWith({ a5: 'x', m1: 'X', m4: 'X', m7: 'O' });
    expect(play(level, board, 0, ['A', 'II'], seededRandom(1))).not.toContain('O');
  });

  it('plays the same whatever it was asked before', () => {
    const random = seededRandom('boards');
    const boards = Array.from({ length: 10 }, () => `${randomBoard(random).slice(0, 35)}XO`);
    const answer = (board: Board) => play(level, board, 1, ['A', 'III'], seededRandom(board));
    expect(boards.toReversed().map(answer).reverse()).toEqual(boards.map(answer));
  });

  it('says so when it has no throw to play', () => {
    expect(() => play(level, START, 0, ['II', 'IV'], seededRandom(1))).toThrow(/no throw/);
  });

  it('accepts a draw unless only its own sailor is awake', () => {
    const answers = (sailors: Record<string, string>) =>
      SEATS.map((seat) =>
        ladyaStrategies[level].acceptsDraw?.(viewOf(boardWith(sailors), null), seat),
      );
    expect(answers({ m1: 'X', m9: 'O' })).toEqual([true, true]);
    expect(answers({ m1: 'X', b9: 'o' })).toEqual([false, true]);
  });
});

it('easy takes two sleepers where medium takes one awake sailor', () => {
  const board = boardWith({ m1: 'X', b12: 'X', b11: 'X', m6: 'O', b10: 'o', b8: 'o', b1: 'o' });
  expect(play('easy', board, 0, ['II', 'III'], seededRandom(1))).toContain('O');
  expect(play('medium', board, 0, ['II', 'III'], seededRandom(1))).not.toContain('O');
});

it.each(['medium', 'hard'] as const)('%s beats easy in whole games of legal sails', (level) => {
  const random = seededRandom(level);
  const winners = Array.from({ length: 16 }, (_, game) =>
    winnerOf(
      game % 2 === 0 ? [level, 'easy'] : ['easy', level],
      random,
      HOUSE_RULES[game < 8 ? 0 : 1],
    ),
  );
  expect(winners.filter((winner) => winner === level).length).toBeGreaterThanOrEqual(11);
});
