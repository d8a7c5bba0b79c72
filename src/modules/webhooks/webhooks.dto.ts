import { Choices, InvalidField, Parsed } from '../../platform/schema/fields';
import { FEED_TYPES, type FeedType } from '../../store/feed/feed-items';

const MAX_URL_LENGTH = 2000;

function readUrl(text: string): string | InvalidField {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : null;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    return new InvalidField('must be a whole URL that starts with https:// or http://');
  }
  if (url.username || url.password) {
    return new InvalidField('must not hold a user name or password; check the signature instead');
  }
  return url.href.length <= MAX_URL_LENGTH
    ? url.href
    : new InvalidField(`must have at most ${MAX_URL_LENGTH} characters`);
}

export class NewWebhook {
  @Parsed(
    { description: 'Where to POST each feed item.', example: 'https://example.com/flotilla' },
    { format: 'uri', maxLength: MAX_URL_LENGTH },
    readUrl,
  )
  url!: string;

  @Choices(FEED_TYPES, {
    optional: true,
    description: 'All but `game-updated` by default.',
    example: ['your-turn', 'reminder'],
  })
  types?: FeedType[];
}
