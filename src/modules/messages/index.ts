export { MessagesModule } from './messages.module';
export { allMessages, lastMessages } from './read-messages';
