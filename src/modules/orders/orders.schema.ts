import { either, named } from '../../platform/schema/schema';
import { BATTLESHIP_ORDERS } from '../../rulesets/battleship/api/schema';
import { LADYA_ORDERS } from '../../rulesets/ladya/api/schema';
import type { Orders } from '../../rulesets/rules';

export const ORDERS = named<Orders>(
  'Orders',
  "The standing orders that are left, in the form of the game's ruleset.",
  either(BATTLESHIP_ORDERS, LADYA_ORDERS),
);
