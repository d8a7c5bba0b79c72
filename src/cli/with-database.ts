import { Settings } from '../platform/config/settings';
import type { Database } from '../platform/database/database';
import { openDatabase } from '../platform/database/open-database';
import { Log } from '../platform/runtime/log';
import { Progress } from './progress';

/**
 * Runs a command on the database that the server's own settings name. It must have this release's
 * tables, unless the command `setsUp` them itself.
 */
export async function withDatabase<T>(
  work: (database: Database, report: Progress['update']) => Promise<T>,
  { setsUp = false } = {},
): Promise<T> {
  const log = new Log('warn', process.stderr);
  const database = await openDatabase(new Settings(process.env), log, {
    noQueryTimeout: true,
    skipMigrations: !setsUp,
    deferMigrations: setsUp,
  });
  const progress = new Progress();
  try {
    return await work(database, progress.update);
  } catch (error) {
    database.backend.discardIfNew?.();
    throw error;
  } finally {
    progress.end();
    await database.close();
  }
}
