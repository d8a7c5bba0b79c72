export { WebhooksModule } from './webhooks.module';
export { feedItemWebhook } from './webhooks.schema';
