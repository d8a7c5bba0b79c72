import { Module } from '@nestjs/common';
import { FeedModule } from '../feed';
import { Backlog } from './backlog';
import { HealthController } from './health.controller';
import { Metrics } from './metrics';
import { MetricsController } from './metrics.controller';

@Module({
  imports: [FeedModule],
  controllers: [HealthController, MetricsController],
  providers: [Backlog, Metrics],
})
export class MonitoringModule {}
