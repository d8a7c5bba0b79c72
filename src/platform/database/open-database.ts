import type { Settings } from '../config/settings';
import type { Log } from '../runtime/log';
import { Database, type DatabaseOptions } from './database';
import { reasonOf } from './errors';

export const openDatabase = (
  settings: Settings,
  log: Log,
  options: Pick<
    DatabaseOptions,
    'noQueryTimeout' | 'skipMigrations' | 'deferMigrations' | 'wait'
  > = {},
): Promise<Database> =>
  Database.open({
    url: settings.databaseUrl,
    dataDir: settings.dataDir,
    poolSize: settings.databasePoolSize,
    ...options,
    warn: (message) => log.warn(message),
    onError: (error) => log.warn('A database connection failed', { reason: reasonOf(error) }),
  });
