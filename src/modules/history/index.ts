export { HistoryModule } from './history.module';
export { decodeCursor, encodeCursor } from './search-cursor';
export { nextCursors } from './search-sql';
export { csvLine } from './rows/csv';
export { CsvDelimiter } from './search.dto';
