import { ApiSchema } from '@nestjs/swagger';
import { mergedFromRulesets } from '../../rulesets/server';

@ApiSchema({ description: 'Each ruleset needs its own field, and refuses the others.' })
export class NewOrders {}

const fields = mergedFromRulesets<Record<string, PropertyDecorator>>(
  ({ requests }) => requests.orders,
);
for (const [name, decorate] of Object.entries(fields)) decorate(NewOrders.prototype, name);
