import { Module } from '@nestjs/common';
import { DeliveryQueue } from './delivery-queue';
import { NameResolver } from './name-resolver';
import { PublicHttpClient } from './public-http-client';
import { Sender } from './sender';

@Module({
  providers: [
    DeliveryQueue,
    Sender,
    PublicHttpClient,
    { provide: NameResolver, useFactory: () => new NameResolver() },
  ],
  exports: [DeliveryQueue, Sender, PublicHttpClient],
})
export class OutboundModule {}
