import { Global, Module } from '@nestjs/common';
import { Signals } from '../platform/database/signals';
import { Pruner } from '../platform/scheduler/pruner';
import { FeedFanOut } from './feed/feed-fan-out';
import { FEED_RETENTION } from './feed/feed-items';
import { Reactions } from './reactions/reactions';
import { ReactionTriggers } from './reactions/triggers';
import { GameStore } from './write/game-store';
import { Heartbeat } from './write/heartbeat';
import { RECEIPT_RETENTION } from './write/receipts';

@Global()
@Module({
  providers: [GameStore, Heartbeat, Signals, FeedFanOut, Reactions, ReactionTriggers],
  exports: [GameStore, Heartbeat, Signals, FeedFanOut, Reactions],
})
export class StoreModule {
  constructor(pruner: Pruner) {
    pruner.register(FEED_RETENTION);
    pruner.register(RECEIPT_RETENTION);
  }
}
