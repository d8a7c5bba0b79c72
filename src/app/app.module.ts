import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE } from '@nestjs/core';
import { BoardsModule } from '../modules/boards/boards.module';
import { BotsModule } from '../modules/bots/bots.module';
import { DueModule } from '../modules/clocks/clocks.module';
import { FeedModule } from '../modules/feed/feed.module';
import { GamesModule } from '../modules/games/games.module';
import { HistoryModule } from '../modules/history/history.module';
import { CorrespondenceModule } from '../modules/messages/messages.module';
import { HealthController } from '../modules/monitoring/health.controller';
import { MonitoringModule } from '../modules/monitoring/monitoring.module';
import { MovesModule } from '../modules/moves/moves.module';
import { PlayersModule } from '../modules/players/players.module';
import { RatingsModule } from '../modules/ratings/ratings.module';
import { WebhooksModule } from '../modules/webhooks/webhooks.module';
import { Settings } from '../platform/config/settings';
import { Database } from '../platform/database/database';
import { AccessGuard } from '../platform/http/access.guard';
import { ProblemFilter } from '../platform/http/problem-reply';
import { LimitsModule } from '../platform/limits/limits.module';
import { Log } from '../platform/runtime/log';
import { Runtime } from '../platform/runtime/runtime';
import { DtoPipe } from '../platform/schema/validation';
import { StoreModule } from '../store/store.module';

/** What exists before Nest starts, and any module may inject. */
export interface Foundations {
  readonly settings: Settings;
  readonly runtime: Runtime;
  readonly log: Log;
  readonly database: Database;
}

@Module({
  imports: [
    StoreModule,
    DueModule,
    PlayersModule,
    GamesModule,
    MovesModule,
    CorrespondenceModule,
    FeedModule,
    WebhooksModule,
    HistoryModule,
    RatingsModule,
    BotsModule,
    BoardsModule,
    LimitsModule,
    MonitoringModule,
  ],
  controllers: [HealthController],
  providers: [
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_PIPE, useClass: DtoPipe },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
})
export class AppModule {
  static on({ settings, runtime, log, database }: Foundations): DynamicModule {
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Runtime, useValue: runtime },
      { provide: Log, useValue: log },
      { provide: Database, useValue: database },
    ];
    return { module: AppModule, global: true, providers, exports: providers };
  }
}
