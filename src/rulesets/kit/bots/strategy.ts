import type { Random } from '../../../platform/primitives/random';
import type { RulesetTypes, Terms } from '../rules/ruleset';
import type { Seat } from '../rules/seat';

export const LEVELS = ['easy', 'medium', 'hard'] as const;
export type Level = (typeof LEVELS)[number];

/**
 * A way to play one ruleset: pure functions of what the seat sees and of chance. A view has no place
 * for the dice seed, and holds the opponent's secrets only once the game is finished.
 */
export interface Strategy<T extends RulesetTypes> {
  move(
    view: T['positionView'],
    seat: Seat,
    random: Random,
    terms: Terms<T['houseRules']>,
  ): T['move'];
  /** Asked only where the rules allow a draw. Without it, every offer is declined. */
  acceptsDraw?(view: T['positionView'], seat: Seat): boolean;
}

export type Strategies<T extends RulesetTypes> = Readonly<Record<Level, Strategy<T>>>;
