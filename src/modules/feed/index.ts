export { EventStreams } from './event-streams';
export { FeedModule } from './feed.module';
export { FEED_ITEM, FEED_TYPE } from './feed.schema';
