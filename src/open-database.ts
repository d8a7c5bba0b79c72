import { Database, type DatabaseOptions } from './database/database';
import { reasonOf } from './database/errors';
import type { Log } from './log';
import type { Settings } from './settings';

export const openDatabase = (
  settings: Settings,
  log: Log,
  options: Pick<DatabaseOptions, 'patient' | 'asItIs'> = {},
): Promise<Database> =>
  Database.open({
    url: settings.databaseUrl,
    dataDir: settings.dataDir,
    poolSize: settings.databasePoolSize,
    ...options,
    onError: (error) => log.warn('A database connection failed', { reason: reasonOf(error) }),
  });
