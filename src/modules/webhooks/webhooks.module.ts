import { Module } from '@nestjs/common';
import { DeliveryQueue } from '../../platform/outbound/delivery-queue';
import { NameResolver } from '../../platform/outbound/name-resolver';
import { PublicHttpClient } from '../../platform/outbound/public-http-client';
import { Sender } from '../../platform/outbound/sender';
import { FeedFanOut } from '../../store/feed/feed-fan-out';
import { WebhooksController } from './webhooks.controller';
import { WebhooksService } from './webhooks.service';

@Module({
  controllers: [WebhooksController],
  providers: [
    WebhooksService,
    FeedFanOut,
    Sender,
    DeliveryQueue,
    PublicHttpClient,
    { provide: NameResolver, useFactory: () => new NameResolver() },
  ],
})
export class WebhooksModule {}
