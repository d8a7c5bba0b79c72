import { DAY, SECOND } from '../../platform/primitives/duration';
import {
  Choice,
  Choices,
  Duration,
  InvalidField,
  Nested,
  Parsed,
} from '../../platform/schema/fields';
import { type Language, LANGUAGES } from '../../rulesets/kit/drawing/words';
import { FEED_TYPES, type FeedType } from '../../store/feed/feed-items';
import { type ChannelName, CHANNELS } from './preferences';

const TimeOfDay = (example: string): PropertyDecorator =>
  Parsed({ example }, { pattern: '^([01][0-9]|2[0-3]):[0-5][0-9]$' }, (text) => {
    const [, hours, minutes] =
      /^([01]?\d|2[0-3]|24(?=.00))[:.]([0-5]\d)(?::00)?$/.exec(text.trim()) ?? [];
    if (hours === undefined) return new InvalidField('must be a time of day from 00:00 to 23:59');
    return `${String(+hours % 24).padStart(2, '0')}:${minutes}`;
  });

function readTimeZone(text: string): string | InvalidField {
  const typed = text.trim().replaceAll(' ', '_');
  try {
    const { timeZone } = new Intl.DateTimeFormat('en', { timeZone: typed }).resolvedOptions();
    // Node answers Europe/Kiev for Europe/Kyiv, so only the case is taken from it.
    return timeZone.toLowerCase() === typed.toLowerCase() ? timeZone : typed;
  } catch {
    return new InvalidField('must be a time zone such as Europe/Moscow or UTC');
  }
}

const Wait = (description: string, example: string): PropertyDecorator =>
  Duration({ optional: true, min: SECOND, max: DAY, description, example });

export class NewQuietHours {
  @TimeOfDay('23:00')
  from!: string;

  @TimeOfDay('08:00')
  to!: string;
}

class PushChange {
  @Choices(FEED_TYPES, { optional: true, min: 0, example: ['your-turn', 'reminder'] })
  types?: FeedType[];
}

class EmailChange extends PushChange {
  @Wait('How long a mail waits, in case you act first.', 'PT15M')
  delay?: number;

  @Wait('The least time between two mails, but for reminders.', 'PT4H')
  gap?: number;
}

export class NoticesChange {
  @Choice(LANGUAGES, { optional: true })
  language?: Language;

  @Parsed(
    { optional: true, description: 'An IANA name.', example: 'Europe/Moscow' },
    {},
    readTimeZone,
  )
  timeZone?: string;

  @Nested(NewQuietHours, { optional: true, nullable: true, description: '`null` for none.' })
  quietHours?: NewQuietHours | null;

  @Nested(EmailChange, { optional: true })
  email?: EmailChange;

  @Nested(PushChange, { optional: true })
  push?: PushChange;
}

export class NoticeTest {
  @Choice(CHANNELS)
  channel!: ChannelName;
}
