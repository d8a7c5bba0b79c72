import type { Random } from '../../../platform/primitives/random';
import type { Seat } from '../rules/seat';

export const LEVELS = ['easy', 'medium', 'hard'] as const;
export type Level = (typeof LEVELS)[number];

/**
 * A way to play one ruleset: pure functions of what the seat sees and of chance. A view has no place
 * for the dice seed, and holds the other fleet only once the game is finished.
 */
export interface Strategy<View, Move> {
  move(view: View, seat: Seat, random: Random): Move;
  /** Asked only where the rules allow a draw. Without it, every offer is declined. */
  acceptsDraw?(view: View, seat: Seat): boolean;
}

export type Strategies<View, Move> = Readonly<Record<Level, Strategy<View, Move>>>;
