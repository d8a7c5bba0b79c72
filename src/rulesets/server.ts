import { Union } from '../platform/schema/union';
import { PlaceFleetMove, ShotMove } from './battleship/api/dto';
import { narrateBattleship } from './battleship/drawing/narration';
import { battleshipPicture } from './battleship/drawing/picture';
import { battleshipText } from './battleship/drawing/text';
import type { MoveBody } from './kit/api/move.dto';
import type { Renderer } from './kit/drawing/renderer';
import { SailMove } from './ladya/api/dto';
import { narrateLadya } from './ladya/drawing/narration';
import { ladyaPicture } from './ladya/drawing/picture';
import { ladyaText } from './ladya/drawing/text';
import type { Move, PositionView, RulesetEventView, RulesetId, TypesFor } from './rules';

const RENDERERS: {
  readonly [Id in RulesetId]: Renderer<TypesFor<Id>['positionView'], TypesFor<Id>['eventView']>;
} = {
  battleship: { text: battleshipText, picture: battleshipPicture, narrate: narrateBattleship },
  ladya: { text: ladyaText, picture: ladyaPicture, narrate: narrateLadya },
};

export const rendererFor = (ruleset: RulesetId): Renderer<PositionView, RulesetEventView> =>
  RENDERERS[ruleset];

export type PostedMove = Move & MoveBody;

export const MOVES = new Union<PostedMove>('Move', 'A move of any ruleset.', 'type', {
  'place-fleet': PlaceFleetMove,
  shot: ShotMove,
  sail: SailMove,
} satisfies Record<Move['type'], unknown>);
