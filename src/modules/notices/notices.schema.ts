import { DURATION } from '../../platform/openapi/values';
import {
  array,
  choice,
  integer,
  model,
  nullable,
  object,
  text,
} from '../../platform/schema/schema';
import { LANGUAGES } from '../../rulesets/kit/drawing/words';
import { FEED_TYPE } from '../feed';
import type { Preferences, QuietHours } from './preferences';

export const PREFERENCES = model<Preferences<string>>(
  'NoticePreferences',
  'What you are told of, and when.',
  {
    language: choice(LANGUAGES),
    timeZone: text('Europe/Moscow'),
    quietHours: nullable(
      model<QuietHours>(
        'QuietHours',
        'Mail and push wait for their end, unless a deadline is near.',
        {
          from: text('23:00'),
          to: text('08:00'),
        },
      ),
    ),
    email: object({
      types: array(FEED_TYPE),
      delay: DURATION.example('PT15M'),
      gap: DURATION.example('PT4H'),
    }),
    push: object({ types: array(FEED_TYPE) }),
  },
);

export interface QueuedTest {
  readonly recipients: number;
}

export const QUEUED_TEST = model<QueuedTest>('QueuedTest', 'A test on its way.', {
  recipients: integer(1).describe('To how many addresses or devices.'),
});
