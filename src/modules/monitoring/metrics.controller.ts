import { Controller, Get, Header } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { prometheusContentType } from 'prom-client';
import { Operation } from '../../platform/http/operation';
import { text } from '../../platform/schema/schema';
import { Metrics } from './metrics';

@ApiTags('Operations')
@Controller()
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get('metrics')
  @Header('content-type', prometheusContentType)
  @Operation({
    summary: "Read this node's metrics",
    description: "In Prometheus's text format. It answers even when the database does not.",
    access: 'probe',
    content: { 'text/plain': text('flotilla_database_up 1\n') },
  })
  getMetrics(): Promise<string> {
    return this.metrics.scrape();
  }
}
