import { narrateBattleship } from './battleship/drawing/narration';
import { battleshipPicture } from './battleship/drawing/picture';
import { battleshipText } from './battleship/drawing/text';
import type { Renderer } from './kit/drawing/renderer';
import { narrateLadya } from './ladya/drawing/narration';
import { ladyaPicture } from './ladya/drawing/picture';
import { ladyaText } from './ladya/drawing/text';
import type { PositionView, RulesetEventView, RulesetId, TypesFor } from './rules';

const RENDERERS: {
  readonly [Id in RulesetId]: Renderer<TypesFor<Id>['positionView'], TypesFor<Id>['eventView']>;
} = {
  battleship: { text: battleshipText, picture: battleshipPicture, narrate: narrateBattleship },
  ladya: { text: ladyaText, picture: ladyaPicture, narrate: narrateLadya },
};

export const rendererFor = (ruleset: RulesetId): Renderer<PositionView, RulesetEventView> =>
  RENDERERS[ruleset];
