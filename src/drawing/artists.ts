import type { PositionView, RulesetId } from '../engine/rulesets';
import type { Artist } from './artist';
import { battleshipText } from './battleship-text';
import { ladyaText } from './ladya-text';

const ARTISTS: { readonly [Id in RulesetId]: Artist<PositionView & { ruleset: Id }> } = {
  battleship: { text: battleshipText },
  ladya: { text: ladyaText },
};

export const artistFor = (ruleset: RulesetId): Artist<PositionView> => ARTISTS[ruleset];
