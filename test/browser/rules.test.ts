import fc from 'fast-check';
import { BATTLESHIP_RULES } from '../../src/rulesets/battleship/rules/types';
import { HOLE_NAMES, holeName } from '../../src/rulesets/ladya/rules/board';
import * as engine from '../../src/rulesets/ladya/rules/moves';
import { FACES, LADYA_RULES } from '../../src/rulesets/ladya/rules/types';
import { useRefusals as battleshipRefusals } from '../../web/src/rulesets/battleship/refusals';
import { useRefusals as ladyaRefusals } from '../../web/src/rulesets/ladya/refusals';
import { everySail } from '../../web/src/rulesets/ladya/sails';

jest.mock('../../web/src/lib/i18n', () => ({ defineWords: (words) => () => words }));

it.each([
  ['Battleship', BATTLESHIP_RULES, battleshipRefusals],
  ['Ladya', LADYA_RULES, ladyaRefusals],
])('words every refusal of %s in both languages', (_, rules, refusals) => {
  const { en, ru } = refusals() as any;
  expect(Object.keys(en)).toEqual(rules);
  expect(Object.keys(ru)).toEqual(rules);
});

it('offers exactly the sails that the engine accepts, in every order', () => {
  const ALLOWED = { a: '..xXO', m: '..XO', b: '..oXO' };
  const boards = fc.tuple(...HOLE_NAMES.map((hole) => fc.constantFrom(...ALLOWED[hole[0]])));
  const face = fc.constantFrom(...FACES);
  const spelt = (steps) => steps.map(({ from, to }) => `${from}-${to}`).join();

  fc.assert(
    fc.property(boards, fc.constantFrom(0, 1), fc.tuple(face, face), (marks, seat, dice) => {
      const sailors = marks
        .map((mark, hole) => ({
          hole: holeName(hole),
          seat: 'xo'.indexOf(mark.toLowerCase()),
          awake: 'XO'.includes(mark),
        }))
        .filter((sailor) => sailor.seat >= 0);
      const accepted = engine
        .everySail(marks.join(''), seat, dice)
        .map(({ steps }) =>
          steps.map(({ from, to }) => ({ from: holeName(from), to: holeName(to) })),
        );
      expect(everySail(sailors, seat, dice).map(spelt).sort()).toEqual(accepted.map(spelt).sort());
    }),
    { seed: 1, numRuns: 500 },
  );
});
