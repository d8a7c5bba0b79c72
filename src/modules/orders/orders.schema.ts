import { choice, model, named, pascalCase, type Schema, union } from '../../platform/schema/schema';
import { type Orders, type RulesetId, rulesetOf } from '../../rulesets/rules';
import { mergedFromRulesets } from '../../rulesets/server';

type Tag = { readonly ruleset: RulesetId };

export type OrdersReply = Tag & Orders;

const BY_RULESET = mergedFromRulesets(({ schemas }, id) => {
  const fields = { ruleset: choice<RulesetId>([id]), ...schemas.orders };
  const orders = model<Tag>(`${pascalCase(id)}Orders`, `Orders in ${rulesetOf(id).name}.`, fields);
  return { [id]: orders } as Record<RulesetId, Schema<Tag>>;
});

export const ORDERS = named<OrdersReply>(
  'Orders',
  "The standing orders that are left, in the form of the game's ruleset.",
  union<Tag, 'ruleset'>('ruleset', BY_RULESET),
);
