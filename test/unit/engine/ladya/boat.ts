import { holeName } from '../../../../src/rulesets/ladya/rules/board';
import { ladyaRules } from '../../../../src/rulesets/ladya/rules/rules';
import { DEFAULT_HOUSE_RULES, FACES } from '../../../../src/rulesets/ladya/rules/types';

export const ladya = ladyaRules(DEFAULT_HOUSE_RULES);

/** Rows a, m and b, stern on the left. Seat 0 is x and seat 1 is o; a capital is awake. */
export function boat(picture) {
  const rows = picture.trim().split(/\s+/);
  expect(rows.map((row) => row.length)).toEqual([12, 13, 12]);
  return rows.join('');
}

export const THROWS = FACES.flatMap((one, i) => FACES.slice(i).map((other) => [one, other]));

export const spell = (steps) =>
  steps.map(({ from, to }) => `${holeName(from)}-${holeName(to)}`).join(' ');

/** `sail('m3-m6 a2-a1')` */
export const sail = (text) => ({
  type: 'sail',
  steps: text
    .split(' ')
    .map((step) => step.split('-'))
    .map(([from, to]) => ({ from, to })),
});

/** Draw n shows the nth of these throws, and there are no more. */
export const loadedDice = (...throws) => ({
  draw: (n) => Uint8Array.from(throws[n].split(' '), (face) => FACES.indexOf(face) + 252),
  random: () => {
    throw new Error('Ladya uses committed draws only');
  },
});

export const toPlay = (board, dice, thrower = 0) => ({
  board,
  thrower,
  dice: dice.split(' '),
  draws: 0,
  thrown: ladya.initial.thrown,
});

export const decide = (position, move, chance = loadedDice('A II'), rules = ladya) =>
  rules.decide(position, move, { seat: position.thrower, ply: 1, chance });
