import { type AnySchema, mapValues, named, Schema } from '../../platform/schema/schema';
import type { HouseRules } from '../../rulesets/rules';
import { mergedFromRulesets } from '../../rulesets/server';

const fields = mergedFromRulesets<Record<string, AnySchema>>(({ schemas }) => schemas.houseRules);
const json = { type: 'object', properties: mapValues(fields, (field) => field.json) };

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
