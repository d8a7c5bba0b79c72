export { EventStreams } from './event-streams';
export { FeedQuery, FeedStreamQuery } from './feed.dto';
export { FeedModule } from './feed.module';
export { FEED_ITEM, FEED_PAGE, FEED_STREAM, FEED_TYPE } from './feed.schema';
export { type FeedPage, FeedService } from './feed.service';
