import { PageQuery } from '../../platform/http/paging';
import { QueryInteger } from '../../platform/schema/fields';
import { Union } from '../../platform/schema/union';
import { PlaceFleetMove, ShotMove } from '../../rulesets/battleship/api/dto';
import type { MoveBody } from '../../rulesets/kit/api/move.dto';
import { SailMove } from '../../rulesets/ladya/api/dto';
import type { Move } from '../../rulesets/rules';
import { Invite } from '../games/games.dto';

export type PostedMove = Move & MoveBody;

export const MOVES = new Union<PostedMove>('Move', 'A move of any ruleset.', 'type', {
  'place-fleet': PlaceFleetMove,
  shot: ShotMove,
  sail: SailMove,
} satisfies Record<Move['type'], unknown>);

export class LogQuery extends PageQuery {
  @QueryInteger({ optional: true, min: 0, description: 'Only the events after this `seq`.' })
  after?: number;

  @Invite()
  invite?: string;
}
