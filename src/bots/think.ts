import { seededRandom } from '../engine/chance';
import type { Move, PositionView, RulesetId, TypesFor } from '../engine/rulesets';
import type { Seat } from '../engine/seat';
import { battleshipStrategies } from './battleship/strategies';
import { ladyaStrategies } from './ladya/strategies';
import type { Level, Strategies } from './strategy';

const STRATEGIES: {
  readonly [Id in RulesetId]: Strategies<TypesFor<Id>['positionView'], TypesFor<Id>['move']>;
} = { battleship: battleshipStrategies, ladya: ladyaStrategies };

/** All that crosses to the thread on which bots think. */
export interface Question {
  readonly level: Level;
  readonly view: PositionView;
  readonly seat: Seat;
  readonly drawOffered: boolean;
  /** Fresh private chance, never the game's seed. */
  readonly chance: string;
}

export type Answer =
  { readonly type: 'move'; readonly move: Move } | { readonly type: 'offer-draw' | 'drop-draw' };

/** The worker thread's entry point. */
export default function think({ level, view, seat, drawOffered, chance }: Question): Answer {
  const strategies: Strategies<PositionView, Move> = STRATEGIES[view.ruleset];
  const strategy = strategies[level];
  if (drawOffered) return { type: strategy.acceptsDraw?.(view, seat) ? 'offer-draw' : 'drop-draw' };
  return { type: 'move', move: strategy.move(view, seat, seededRandom(chance)) };
}
