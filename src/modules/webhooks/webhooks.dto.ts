import { DestinationUrl } from '../../platform/outbound/url-field';
import { Choices } from '../../platform/schema/fields';
import { FEED_TYPES, type FeedType } from '../../store/feed/feed-items';

export class NewWebhook {
  @DestinationUrl({
    description: 'Where to POST each feed item.',
    example: 'https://example.com/flotilla',
  })
  url!: string;

  @Choices(FEED_TYPES, {
    optional: true,
    description: 'All but `game-updated` by default.',
    example: ['your-turn', 'reminder'],
  })
  types?: FeedType[];
}
