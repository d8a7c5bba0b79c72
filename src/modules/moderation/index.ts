export { FirstModerator } from './first-moderator';
export { ModerationModule } from './moderation.module';
