import { seededRandom } from '../../platform/primitives/random';
import { battleshipStrategies } from '../../rulesets/battleship/bots/strategies';
import type { Level, Strategies } from '../../rulesets/kit/bots/strategy';
import type { Seat } from '../../rulesets/kit/rules/seat';
import { ladyaStrategies } from '../../rulesets/ladya/bots/strategies';
import type { Move, PositionView, RulesetId, TypesFor } from '../../rulesets/rules';

const STRATEGIES: {
  readonly [Id in RulesetId]: Strategies<TypesFor<Id>['positionView'], TypesFor<Id>['move']>;
} = { battleship: battleshipStrategies, ladya: ladyaStrategies };

/** All that crosses to the thread on which bots think. */
export interface BotRequest {
  readonly level: Level;
  readonly view: PositionView;
  readonly seat: Seat;
  readonly drawOffered: boolean;
  /** Fresh private chance, never the game's seed. */
  readonly chance: string;
}

export type BotReply =
  { readonly type: 'move'; readonly move: Move } | { readonly type: 'offer-draw' | 'drop-draw' };

/** The worker thread's entry point. */
export default function think({ level, view, seat, drawOffered, chance }: BotRequest): BotReply {
  const strategies: Strategies<PositionView, Move> = STRATEGIES[view.ruleset];
  const strategy = strategies[level];
  if (drawOffered) return { type: strategy.acceptsDraw?.(view, seat) ? 'offer-draw' : 'drop-draw' };
  return { type: 'move', move: strategy.move(view, seat, seededRandom(chance)) };
}
