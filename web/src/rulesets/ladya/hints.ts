import { ahead, holds, holeNamed, nextSleeper } from '../../../../src/rulesets/ladya/rules/board';
import { canWake, sumOf, wakeLeap } from '../../../../src/rulesets/ladya/rules/dice';
import {
  type Attempt,
  explainIllegalSail,
} from '../../../../src/rulesets/ladya/rules/illegal-sail';
import type { LadyaRefusal } from '../../../../src/rulesets/ladya/rules/types';
import { holesOf } from './sails';
import type { Draft } from './use-draft';

/** The position before the draft's first step. */
type Turn = Omit<Attempt, 'steps'>;

type Wake = 'blockedWake' | 'shortWake';
type Hint = LadyaRefusal | Wake | 'ready' | 'pickHole' | 'pickSailor' | 'pickSecond';

/** What the player should do next, or why the hole that they pressed is of no use. */
export function hintFor(turn: Turn, draft: Draft): Hint {
  const { taken, picked, refused, whole } = draft;
  if (refused) return whyNot(turn, draft, refused);
  if (whole) return 'ready';
  if (picked) return unusualWake(turn, picked) ?? 'pickHole';
  return taken.length > 0 ? 'pickSecond' : 'pickSailor';
}

/** How this sailor's wake departs from a leap of both dice, if it can wake at all. */
function unusualWake({ board, seat, dice, houseRules }: Turn, hole: string): Wake | null {
  const sleeper = holeNamed(hole);
  if (!canWake(dice) || sleeper !== nextSleeper(board, seat)) return null;
  if (holds(board, ahead(seat, sleeper, wakeLeap(dice, houseRules)), seat)) return 'blockedWake';
  return houseRules.wakeStep ? null : 'shortWake';
}

/** Asks the rules about the step that the press most likely meant. */
function whyNot(turn: Turn, { taken, picked }: Draft, refused: string): Hint {
  const { board, seat, dice, houseRules } = turn;
  const hole = holeNamed(refused);
  const before = taken.map(({ from, to }) => ({ from: holeNamed(from), to: holeNamed(to) }));
  const ruleAgainst = (from: number, to: number): LadyaRefusal =>
    explainIllegalSail({ ...turn, steps: [...before, { from, to }] }).breach?.rule as LadyaRefusal;

  if (picked) {
    const rule = ruleAgainst(holeNamed(picked), hole);
    const own = holds(board, hole, seat) || taken.some(({ to }) => to === refused);
    if (!own || rule === 'lands-on-own-sailor') return unusualWake(turn, picked) ?? rule;
  }

  // The press was meant to pick a sailor, for all that is left of the throw.
  const alone = hole === nextSleeper(board, seat) ? wakeLeap(dice, houseRules) : sumOf(dice);
  const left = taken.length > 0 ? sumOf(dice) - (holesOf(seat, taken[0]).length - 1) : alone;
  const rule = ruleAgainst(hole, ahead(seat, hole, left));
  const blocked = rule !== 'same-sailor-twice' && unusualWake(turn, refused) === 'blockedWake';
  return blocked ? 'blockedWake' : rule;
}
