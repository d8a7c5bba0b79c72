import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_PIPE } from '@nestjs/core';
import { BotsModule } from './bots/bots.module';
import { CorrespondenceModule } from './correspondence/correspondence.module';
import { Database } from './database/database';
import { DrawingModule } from './drawing/drawing.module';
import { DueModule } from './due/due.module';
import { FeedModule } from './feed/feed.module';
import { GamesModule } from './games/games.module';
import { HistoryModule } from './history/history.module';
import { AccessGuard } from './http/access.guard';
import { HealthController } from './http/health.controller';
import { ProblemFilter } from './http/problem-reply';
import { DtoPipe } from './http/validation';
import { LimitsModule } from './limits/limits.module';
import { Log } from './log';
import { MetricsModule } from './metrics/metrics.module';
import { MovesModule } from './moves/moves.module';
import { PlayersModule } from './players/players.module';
import { RatingsModule } from './ratings/ratings.module';
import { Runtime } from './runtime';
import { Settings } from './settings';
import { StoreModule } from './store/store.module';
import { WebhooksModule } from './webhooks/webhooks.module';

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
    DrawingModule,
    LimitsModule,
    MetricsModule,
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
