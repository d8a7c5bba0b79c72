import { Module } from '@nestjs/common';
import { Outbox } from '../../platform/outbound/delivery-queue';
import { NameResolver } from '../../platform/outbound/name-resolver';
import { Courier } from '../../platform/outbound/public-http-client';
import { Sender } from '../../platform/outbound/sender';
import { Dispatcher } from '../../store/feed/feed-fan-out';
import { WebhooksController } from './webhooks.controller';
import { WebhooksService } from './webhooks.service';

@Module({
  controllers: [WebhooksController],
  providers: [
    WebhooksService,
    Dispatcher,
    Sender,
    Outbox,
    Courier,
    { provide: NameResolver, useFactory: () => new NameResolver() },
  ],
})
export class WebhooksModule {}
