import { mapValues, named, Schema } from '../../platform/schema/schema';
import type { HouseRules } from '../../rulesets/rules';
import { HOUSE_RULE_FIELDS } from '../../rulesets/server';

const json = { type: 'object', properties: mapValues(HOUSE_RULE_FIELDS, (field) => field.json) };

export const HOUSE_RULES = named(
  'HouseRules',
  "Every house rule of the game's ruleset, the defaults included. More may be added.",
  new Schema<HouseRules>(json, {}),
);

export const NEW_HOUSE_RULES = named(
  'NewHouseRules',
  "Each ruleset takes its own, and refuses the others'. Only the defaults can be rated.",
  new Schema<Partial<HouseRules>>({ ...json, additionalProperties: false }, {}),
);
