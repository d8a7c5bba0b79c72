import type { AnySchema } from '../platform/schema/schema';
import { Union } from '../platform/schema/union';
import { PlaceFleetMove, ShotMove } from './battleship/api/dto';
import { narrateBattleship } from './battleship/drawing/narration';
import { battleshipPicture } from './battleship/drawing/picture';
import { battleshipText } from './battleship/drawing/text';
import type { MoveBody } from './kit/api/move.dto';
import type { Renderer } from './kit/drawing/renderer';
import { SailMove } from './ladya/api/dto';
import { LADYA_HOUSE_RULES } from './ladya/api/schema';
import { narrateLadya } from './ladya/drawing/narration';
import { ladyaPicture } from './ladya/drawing/picture';
import { ladyaText } from './ladya/drawing/text';
import { houseRuleWords } from './ladya/drawing/words';
import type { Move, PositionView, RulesetEventView, RulesetId, TypesFor } from './rules';

const RENDERERS: {
  readonly [Id in RulesetId]: Renderer<TypesFor<Id>['positionView'], TypesFor<Id>['eventView']>;
} = {
  battleship: { text: battleshipText, picture: battleshipPicture, narrate: narrateBattleship },
  ladya: { text: ladyaText, picture: ladyaPicture, narrate: narrateLadya, houseRuleWords },
};

export const rendererFor = (ruleset: RulesetId): Renderer<PositionView, RulesetEventView> =>
  RENDERERS[ruleset];

export type PostedMove = Move & MoveBody;

export const MOVES = new Union<PostedMove>('Move', 'A move of any ruleset.', 'type', {
  'place-fleet': PlaceFleetMove,
  shot: ShotMove,
  sail: SailMove,
} satisfies Record<Move['type'], unknown>);

export const HOUSE_RULE_FIELDS: Readonly<Record<string, AnySchema>> = LADYA_HOUSE_RULES;
