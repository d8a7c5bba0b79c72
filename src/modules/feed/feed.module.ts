import { Module } from '@nestjs/common';
import { PlayersModule } from '../players';
import { EventStreams } from './event-streams';
import { FeedController } from './feed.controller';
import { FeedService } from './feed.service';
import { SpectatingService } from './spectating.service';
import { Watchers } from './watchers';

@Module({
  imports: [PlayersModule],
  controllers: [FeedController],
  providers: [EventStreams, FeedService, SpectatingService, Watchers],
  exports: [EventStreams, FeedService],
})
export class FeedModule {}
