import type { Seat } from '../../kit/rules/seat';
import { afterStep, ahead, AWAKE, awakeSailors, holds, nextSleeper } from './board';
import { canWake, pips, sumOf, wakeLeap } from './dice';
import type { Board, Dice, Hole, LadyaHouseRules } from './types';

export interface Step {
  readonly from: Hole;
  readonly to: Hole;
}

/** One way to play a throw, with the board that it leaves. */
export interface Sail {
  readonly steps: readonly Step[];
  readonly board: Board;
}

/** Whether this throw has any sail at all. It is cheaper than listing them. */
export const canSail = (board: Board, seat: Seat, dice: Dice): boolean =>
  board.includes(AWAKE[seat]) || (canWake(dice) && nextSleeper(board, seat) !== null);

/** Every legal sail in every legal order: sums, the wake, splits, then blocked wakes. */
export function everySail(
  board: Board,
  seat: Seat,
  dice: Dice,
  houseRules: LadyaHouseRules,
): Sail[] {
  const found: Sail[] = [];
  const stepOf = (from: Hole, distance: number): Step => ({
    from,
    to: ahead(seat, from, distance),
  });
  const leap = (step: Step): void => {
    if (holds(board, step.to, seat)) return;
    found.push({ steps: [step], board: afterStep(board, seat, step.from, step.to) });
  };
  const split = (first: Step, second: Step): void => {
    if (holds(board, first.to, seat)) return;
    const between = afterStep(board, seat, first.from, first.to);
    if (holds(between, second.to, seat)) return;
    found.push({ steps: [first, second], board: afterStep(between, seat, second.from, second.to) });
  };
  const splitEitherWay = (one: Step, other: Step): void => {
    split(one, other);
    split(other, one);
  };

  const sum = sumOf(dice);
  const awake = awakeSailors(board, seat);
  const sleeper = canWake(dice) ? nextSleeper(board, seat) : null;
  const wake = sleeper === null ? null : stepOf(sleeper, wakeLeap(dice, houseRules));

  for (const sailor of awake) leap(stepOf(sailor, sum));
  if (wake) leap(wake);

  const [firstDie, secondDie] = dice.map(pips);
  for (const one of awake) {
    for (const other of awake) {
      // With a double, swapping the two sailors would list the same pair again.
      if (one === other || (firstDie === secondDie && one > other)) continue;
      splitEitherWay(stepOf(one, firstDie), stepOf(other, secondDie));
    }
  }

  if (wake && holds(board, wake.to, seat)) {
    for (const sailor of awake) splitEitherWay(stepOf(wake.from, 1), stepOf(sailor, sum - 1));
  }
  return found;
}

/** One sail per resulting board, in a stable order. None means a pass. */
export function sails(board: Board, seat: Seat, dice: Dice, houseRules: LadyaHouseRules): Sail[] {
  const seen = new Set<Board>();
  return everySail(board, seat, dice, houseRules).filter(
    (sail) => !seen.has(sail.board) && seen.add(sail.board),
  );
}

export function isLegalSail(
  board: Board,
  seat: Seat,
  dice: Dice,
  houseRules: LadyaHouseRules,
  steps: readonly Step[],
): boolean {
  return everySail(board, seat, dice, houseRules).some(
    (sail) =>
      sail.steps.length === steps.length &&
      sail.steps.every(({ from, to }, i) => from === steps[i].from && to === steps[i].to),
  );
}
