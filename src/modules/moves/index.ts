export { MovesModule } from './moves.module';
export { EVENT } from './moves.schema';
