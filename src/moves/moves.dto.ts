import type { Move } from '../engine/rulesets';
import { Invite } from '../games/games.dto';
import { QueryWhole } from '../http/fields';
import { PageQuery } from '../http/paging';
import { Union } from '../http/union';
import { PlaceFleetMove, ShotMove } from './battleship.dto';
import { SailMove } from './ladya.dto';
import type { MoveBody } from './move.dto';

export type PostedMove = Move & MoveBody;

export const MOVES = new Union<PostedMove>('Move', 'A move of any ruleset.', 'type', {
  'place-fleet': PlaceFleetMove,
  shot: ShotMove,
  sail: SailMove,
} satisfies Record<Move['type'], unknown>);

export class LogQuery extends PageQuery {
  @QueryWhole({ optional: true, min: 0, description: 'Only the events after this `seq`.' })
  after?: number;

  @Invite()
  invite?: string;
}
