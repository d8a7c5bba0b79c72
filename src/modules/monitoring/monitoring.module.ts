import { Module } from '@nestjs/common';
import { Backlog } from './backlog';
import { Metrics } from './metrics';
import { MetricsController } from './metrics.controller';

@Module({ controllers: [MetricsController], providers: [Backlog, Metrics], exports: [Metrics] })
export class MonitoringModule {}
