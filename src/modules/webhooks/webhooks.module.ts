import { Module } from '@nestjs/common';
import { LimitsModule } from '../../platform/limits/limits.module';
import { OutboundModule } from '../../platform/outbound/outbound.module';
import { WebhookChannel } from './webhook-channel';
import { WebhooksController } from './webhooks.controller';
import { WebhooksService } from './webhooks.service';

@Module({
  imports: [LimitsModule, OutboundModule],
  controllers: [WebhooksController],
  providers: [WebhooksService, WebhookChannel],
  exports: [WebhooksService],
})
export class WebhooksModule {}
