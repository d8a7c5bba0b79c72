import type { StatRules } from '../../kit/rules/ruleset';
import { bySeat, otherSeat, withSeat } from '../../kit/rules/seat';
import { crewSize, SIDE_HOLES } from './board';
import { type DiceThrown, FACES, type LadyaPosition, type LadyaTypes } from './types';

type Thrown = LadyaPosition['thrown'];

export const NOTHING_THROWN: Thrown = bySeat(() => FACES.map(() => 0));

export function withThrow(thrown: Thrown, { seat, dice }: DiceThrown): Thrown {
  const counts = FACES.map(
    (face, at) => thrown[seat][at] + dice.filter((die) => die === face).length,
  );
  return withSeat(thrown, seat, counts);
}

export const stats: StatRules<LadyaTypes> = {
  count: ({ board, thrown }, seat) => [
    SIDE_HOLES - crewSize(board, otherSeat(seat)),
    SIDE_HOLES - crewSize(board, seat),
    ...thrown[seat],
  ],
  view: ([captures, sailorsLost, A, II, III, IV]) => ({
    captures,
    sailorsLost,
    faces: { A, II, III, IV },
  }),
};
