import type { Database } from '../database/database';
import { Log } from '../log';
import { openDatabase } from '../open-database';
import { Settings } from '../settings';
import { Progress } from './progress';

/** Runs a command on the database that the server's own settings name. */
export async function withDatabase<T>(
  work: (database: Database, report: Progress['update']) => Promise<T>,
  { asItIs = true } = {},
): Promise<T> {
  const log = new Log('warn', process.stderr);
  const database = await openDatabase(new Settings(process.env), log, { patient: true, asItIs });
  const progress = new Progress();
  try {
    return await work(database, progress.update);
  } finally {
    progress.end();
    await database.close();
  }
}
