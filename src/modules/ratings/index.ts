export { RatingsModule } from './ratings.module';
