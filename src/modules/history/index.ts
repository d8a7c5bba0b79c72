export { HistoryModule } from './history.module';
export { decodeCursor, encodeCursor } from './search-cursor';
export { nextCursors } from './search-sql';
export { csvLine } from './csv';
export { CsvDelimiter } from './search.dto';
