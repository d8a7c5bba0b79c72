export { PushModule } from './push.module';
export { WebPush } from './web-push';
