import { type Random, randomItem } from '../../../platform/primitives/random';
import { otherSeat, type Seat } from '../../kit/rules/seat';
import { ASLEEP, AWAKE } from '../rules/board';
import { throwsAgain } from '../rules/dice';
import { type Sail, sails } from '../rules/moves';
import type { Board, Dice, LadyaHouseRules } from '../rules/types';

/** How good each board is for the seat that has just sailed to it, with `thrower` to throw next. */
export type Judge = (
  boards: readonly Board[],
  seat: Seat,
  thrower: Seat,
  houseRules: LadyaHouseRules,
) => number[];

export const nextThrower = (seat: Seat, dice: Dice): Seat =>
  throwsAgain(dice) ? seat : otherSeat(seat);

export function hasWon(board: Board, seat: Seat): boolean {
  const enemy = otherSeat(seat);
  return !board.includes(AWAKE[enemy]) && !board.includes(ASLEEP[enemy]);
}

/** A sail that wins, or else one of those that the judge likes best. `null` means a pass. */
export function bestSail(
  judge: Judge,
  board: Board,
  seat: Seat,
  dice: Dice,
  houseRules: LadyaHouseRules,
  random: Random,
): Sail | null {
  const choices = sails(board, seat, dice, houseRules);
  if (choices.length < 2) return choices[0] ?? null;
  const boards = choices.map((sail) => sail.board);
  const scores = judge(boards, seat, nextThrower(seat, dice), houseRules).map((score, index) =>
    hasWon(boards[index], seat) ? Infinity : score,
  );
  const best = Math.max(...scores);
  return randomItem(
    random,
    choices.filter((_, index) => scores[index] === best),
  );
}
