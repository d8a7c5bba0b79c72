import { Module } from '@nestjs/common';
import { OutboundModule } from '../../platform/outbound/outbound.module';
import { WebhookChannel } from './webhook-channel';
import { WebhooksController } from './webhooks.controller';
import { WebhooksService } from './webhooks.service';

@Module({
  imports: [OutboundModule],
  controllers: [WebhooksController],
  providers: [WebhooksService, WebhookChannel],
})
export class WebhooksModule {}
