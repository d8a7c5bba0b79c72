export { HistoryModule } from './history.module';
export { decodeCursor, encodeCursor } from './search-cursor';
export { nextCursors } from './search-sql';
