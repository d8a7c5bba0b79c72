import { DURATION, ID, INSTANT, page, SEAT } from '../../platform/openapi/values';
import { boolean, either, model, named, text } from '../../platform/schema/schema';
import { BATTLESHIP_ORDERS } from '../../rulesets/battleship/api/schema';
import { LADYA_ORDERS } from '../../rulesets/ladya/api/schema';
import type { Orders } from '../../rulesets/rules';
import type { VacationReply } from '../vacation/vacation.service';
import type { MessageReply } from './messages.service';

export const MESSAGE = model<MessageReply>('Message', "Seen by the game's two players only.", {
  id: ID,
  seat: SEAT,
  text: text('Хорошей игры!'),
  at: INSTANT,
});

export const MESSAGE_PAGE = page('MessagePage', MESSAGE);

export const VACATION = model<VacationReply>('Vacation', 'It ends when its allowance does.', {
  active: boolean(true),
  remaining: DURATION.example('P14D').describe(
    'The allowance. It grows by one day in eight, to 30.',
  ),
});

export const ORDERS = named<Orders>(
  'Orders',
  "The standing orders that are left, in the form of the game's ruleset.",
  either(BATTLESHIP_ORDERS, LADYA_ORDERS),
);
