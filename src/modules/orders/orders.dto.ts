import { ApiSchema } from '@nestjs/swagger';
import { Choice, Field, IntegerField, InvalidField } from '../../platform/schema/fields';
import { isRecord } from '../../platform/schema/input';
import { RULESET_IDS, type RulesetId } from '../../rulesets/rules';
import { mergedFromRulesets } from '../../rulesets/server';
import { ORDERS } from './orders.schema';

@ApiSchema({ description: 'Each ruleset needs its own field, and refuses the others.' })
export class NewOrders {
  @Choice(RULESET_IDS, {
    optional: true,
    description: "The game's own, so that orders can be sent back as a reply gave them.",
  })
  ruleset?: RulesetId;

  @IntegerField({
    optional: true,
    min: 1,
    description:
      "The game's `version` as you last saw it. If it has moved on, you get `stale-orders`.",
  })
  version?: number;

  @Field(
    {
      optional: true,
      description:
        'Your orders as you last read them. If they are now others, you get `stale-orders`.',
    },
    { type: 'object', allOf: [ORDERS.json] },
    (value) => (isRecord(value) ? value : new InvalidField('must be orders, as a reply gave them')),
  )
  replaces?: object;
}

const fields = mergedFromRulesets<Record<string, PropertyDecorator>>(
  ({ requests }) => requests.orders,
);
for (const [name, decorate] of Object.entries(fields)) decorate(NewOrders.prototype, name);
