import { ID, INSTANT, page } from '../../platform/openapi/values';
import { model, text } from '../../platform/schema/schema';
import { SEAT } from '../../rulesets/kit/api/seat.schema';
import type { MessageReply } from './messages.service';

export const MESSAGE = model<MessageReply>('Message', "Seen by the game's two players only.", {
  id: ID,
  seat: SEAT,
  text: text('Хорошей игры!'),
  at: INSTANT,
});

export const MESSAGE_PAGE = page('MessagePage', MESSAGE);
