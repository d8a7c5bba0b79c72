import { type Random, randomItem, seededRandom } from '../../../src/platform/primitives/random';
import { type Level, LEVELS } from '../../../src/rulesets/kit/bots/strategy';
import { type Seat, SEATS } from '../../../src/rulesets/kit/rules/seat';
import { hasWon, nextThrower } from '../../../src/rulesets/ladya/bots/choice';
import {
  bestGains,
  materialLead,
  THROW_CHANCES,
  THROWS,
} from '../../../src/rulesets/ladya/bots/material';
import { Network } from '../../../src/rulesets/ladya/bots/network';
import { ladyaStrategies } from '../../../src/rulesets/ladya/bots/strategies';
import { WEIGHTS } from '../../../src/rulesets/ladya/bots/weights';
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
      const lead = materialLead(board, seat);
      const expected = THROWS.map((dice) =>
        Math.max(
          0,
          ...sails(board, seat, dice, houseRules).map(
            (sail) => materialLead(sail.board, seat) - lead,
          ),
        ),
      );
      bestGains(board, seat, houseRules, 2.5, gains);
      expect({ board, seat, gains: [...gains] }).toEqual({ board, seat, gains: expected });
    }
  });
});

describe('the network', () => {
  const network = new Network(Float64Array.from(WEIGHTS));

  it('judges both seats alike', () => {
    const board = boardWith({ a9: 'x', m2: 'X', b7: 'X', m6: 'O', b3: 'o' });
    const mirror = boardWith({ b9: 'o', m2: 'O', a7: 'O', m6: 'X', a3: 'x' });
    expect(network.logOdds(mirror, 1, DEFAULT_HOUSE_RULES)).toBeCloseTo(
      network.logOdds(board, 0, DEFAULT_HOUSE_RULES),
      9,
    );
  });

  it('expects four sailors to beat one, whoever throws', () => {
    const board = boardWith({ a9: 'x', a10: 'x', m2: 'X', m4: 'X', m9: 'O' });
    expect(network.logOdds(board, 0, DEFAULT_HOUSE_RULES)).toBeGreaterThan(1);
    expect(network.logOdds(board, 1, DEFAULT_HOUSE_RULES)).toBeLessThan(-1);
  });

  it('sees what a wake would capture under the house rules', () => {
    // With the step, A IV wakes a1 onto m5. Without it, no wake gets that far.
    const board = boardWith({ a1: 'x', a2: 'x', m5: 'O' });
    const [withStep, without] = HOUSE_RULES.map((rules) => network.logOdds(board, 0, rules));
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
