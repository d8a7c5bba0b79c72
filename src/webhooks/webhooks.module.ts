import { Module } from '@nestjs/common';
import { Courier } from './courier';
import { Dispatcher } from './dispatcher';
import { NameResolver } from './name-resolver';
import { Outbox } from './outbox';
import { Sender } from './sender';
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
