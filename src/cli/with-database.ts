import type { Database } from '../database/database';
import { Log } from '../log';
import { openDatabase } from '../open-database';
import { Settings } from '../settings';

/** Runs a command on the database that the server's own settings name. */
export async function withDatabase<T>(work: (database: Database) => Promise<T>): Promise<T> {
  const log = new Log('warn', process.stderr);
  const database = await openDatabase(new Settings(process.env), log, true);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}
