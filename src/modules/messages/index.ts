export { lastMessages } from './last-messages';
export { MessagesModule } from './messages.module';
