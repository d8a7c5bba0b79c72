import type { PositionView, RulesetEventView, RulesetId, TypesFor } from '../engine/rulesets';
import type { Artist } from './artist';
import { narrateBattleship } from './battleship/narration';
import { battleshipPicture } from './battleship/picture';
import { battleshipText } from './battleship/text';
import { narrateLadya } from './ladya/narration';
import { ladyaPicture } from './ladya/picture';
import { ladyaText } from './ladya/text';

const ARTISTS: {
  readonly [Id in RulesetId]: Artist<TypesFor<Id>['positionView'], TypesFor<Id>['eventView']>;
} = {
  battleship: { text: battleshipText, picture: battleshipPicture, narrate: narrateBattleship },
  ladya: { text: ladyaText, picture: ladyaPicture, narrate: narrateLadya },
};

export const artistFor = (ruleset: RulesetId): Artist<PositionView, RulesetEventView> =>
  ARTISTS[ruleset];
