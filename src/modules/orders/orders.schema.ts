import { either, named } from '../../platform/schema/schema';
import type { Orders } from '../../rulesets/rules';
import { fromEachRuleset } from '../../rulesets/server';

export const ORDERS = named<Orders>(
  'Orders',
  "The standing orders that are left, in the form of the game's ruleset.",
  either(...fromEachRuleset(({ schemas }) => schemas.orders)),
);
