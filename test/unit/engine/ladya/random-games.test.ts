import fc from 'fast-check';
import { randomItem, seededRandom } from '../../../../src/platform/primitives/random';
import { committedDraw } from '../../../../src/rulesets/kit/rules/chance';
import { Refusal } from '../../../../src/rulesets/kit/rules/refusal';
import {
  afterStep,
  ahead,
  crewSize,
  holds,
  HOLE_NAMES,
  holeName,
  isAwake,
} from '../../../../src/rulesets/ladya/rules/board';
import { pips } from '../../../../src/rulesets/ladya/rules/dice';
import { canSail, sails } from '../../../../src/rulesets/ladya/rules/moves';
import { ladyaRules } from '../../../../src/rulesets/ladya/rules/rules';
import { FACES, LADYA_REFUSALS } from '../../../../src/rulesets/ladya/rules/types';
import { decide, sail, spell, THROWS } from './boat';

const HOLES = HOLE_NAMES.map((_, hole) => hole);

/** Plays a game to its win, showing `inspect` each position in which someone must sail. */
function playOut(ladya, seed, inspect) {
  const random = seededRandom(seed);
  const chance = { draw: (n) => committedDraw('00', String(seed), ['', ''], n), random };
  const log = ladya.open(chance);
  let position = log.reduce(ladya.evolve, ladya.initial);
  while (!ladya.victory(position)) {
    inspect(position, chance);
    const move = randomItem(random, ladya.legalMoves(position, position.thrower));
    const events = decide(position, move, chance, ladya);
    log.push(...events);
    position = events.reduce(ladya.evolve, position);
  }
  return { log, position, chance };
}

/** The rules once more, as a judge of given steps that shares nothing with move generation. */
function isLegal({ board, thrower: seat, dice }, steps, { wakeStep }) {
  const [one, other] = dice.map(pips);
  const sleeper = HOLES.find((hole) => holds(board, hole, seat) && !isAwake(board, hole));
  const wakes = ({ from }) => from === sleeper && dice.includes('A');
  const awake = ({ from }) => holds(board, from, seat) && isAwake(board, from);
  const goes = ({ from, to }, distance) => ahead(seat, from, distance) === to;

  const wakingLeap = wakeStep ? one + other : Math.max(one, other);

  const [first, second] = steps;
  if (holds(board, first.to, seat)) return false;
  if (!second)
    return awake(first) ? goes(first, one + other) : wakes(first) && goes(first, wakingLeap);
  if (first.from === second.from) return false;
  if (second.to === first.to || (second.to !== first.from && holds(board, second.to, seat))) {
    return false;
  }
  return [steps, steps.toReversed()].some(([a, b]) =>
    wakes(a)
      ? holds(board, ahead(seat, a.from, wakingLeap), seat) &&
        goes(a, 1) &&
        awake(b) &&
        goes(b, one + other - 1)
      : awake(a) && awake(b) && goes(a, one) && goes(b, other),
  );
}

describe.each([{ wakeStep: true }, { wakeStep: false }])('with %j', (houseRules) => {
  const ladya = ladyaRules(houseRules);

  test('every listed sail is accepted, each with a board of its own', () => {
    const inspect = (position, chance) => {
      const seat = position.thrower;
      expect(ladya.toMove(position)).toEqual([seat]);
      const boards = ladya
        .legalMoves(position, seat)
        .map((move) => ladya.evolve(position, decide(position, move, chance, ladya)[0]).board);
      expect([...new Set(boards)]).toEqual(
        sails(position.board, seat, position.dice, houseRules).map(({ board }) => board),
      );
    };
    fc.assert(
      fc.property(fc.nat(), (seed) => void playOut(ladya, seed, inspect)),
      { seed: 1, numRuns: 8 },
    );
  });

  test('any other steps are accepted exactly when the rules allow them', () => {
    const verdicts = new Set();
    const inspect = (position, chance) => {
      const { board, thrower: seat, dice } = position;
      const pick = (items) => randomItem(chance.random, items);
      const own = HOLES.filter((hole) => holds(board, hole, seat));
      const likely = own.filter((hole, i) => isAwake(board, hole) || i < 3);
      const [one, other] = dice.map(pips);
      const step = () => {
        const from = pick(pick([HOLES, own, likely, likely, likely]));
        const to = ahead(seat, from, pick([one, other, one, other, one + other]));
        return { from, to: chance.random() < 0.1 ? pick(HOLES) : to };
      };
      for (let i = 0; i < 30; i++) {
        const steps = i % 4 ? [step(), step()] : [step()];
        const outcome = decide(position, sail(spell(steps)), chance, ladya);
        const refused = outcome instanceof Refusal;
        if (refused === isLegal(position, steps, houseRules)) {
          throw new Error(`Wrong verdict on ${spell(steps)} in ${JSON.stringify(position)}`);
        }
        verdicts.add(refused ? outcome.breach.rule : 'accepted');
        if (outcome.breach?.rule === 'lands-on-own-sailor') {
          const [first] = steps;
          const blocked = steps.find(({ from }) => holeName(from) === outcome.breach.cells[0]);
          const then = blocked === first ? board : afterStep(board, seat, first.from, first.to);
          expect(holds(then, blocked.to, seat)).toBe(true);
        }
      }
    };
    fc.assert(
      fc.property(fc.nat(), (seed) => void playOut(ladya, seed, inspect)),
      { seed: 2, numRuns: 10 },
    );
    const aboutForm = [
      'hole-unreadable',
      'hole-off-board',
      'sail-unreadable',
      'sail-ambiguous',
      'step-count',
    ];
    expect([...verdicts, ...aboutForm].sort()).toEqual(['accepted', ...LADYA_REFUSALS].sort());
  });

  test('sailors are conserved, and the throws are the committed draws in order', () => {
    const property = fc.property(fc.nat(), (seed) => {
      const { log, position: final, chance } = playOut(ladya, seed, () => {});
      const crews = [12, 12];
      let position = ladya.initial;
      for (const event of JSON.parse(JSON.stringify(log))) {
        position = ladya.evolve(position, event);
        if (event.type !== 'sailed') continue;
        crews[1 - event.seat] -= event.steps.filter((step) => step.captured).length;
        expect([0, 1].map((seat) => crewSize(position.board, seat))).toEqual(crews);
      }
      expect(position).toEqual(final);
      expect(crews[1 - ladya.victory(final).winner]).toBe(0);

      const throws = log.filter(({ type }) => type.endsWith('-thrown')).map(({ dice }) => dice);
      const drawn = (n) => [0, 1].map((byte) => FACES[chance.draw(n)[byte] % 4]);
      expect(throws).toEqual(throws.map((_, n) => drawn(n)));
    });
    fc.assert(property, { seed: 3, numRuns: 15 });
  });

  test('a player has no sail exactly when nobody is awake and no A is thrown', () => {
    const inspect = ({ board }) => {
      for (const seat of [0, 1]) {
        expect(THROWS.map((dice) => canSail(board, seat, dice))).toEqual(
          THROWS.map((dice) => sails(board, seat, dice, houseRules).length > 0),
        );
      }
    };
    fc.assert(
      fc.property(fc.nat(), (seed) => void playOut(ladya, seed, inspect)),
      { seed: 4, numRuns: 8 },
    );
  });
});
