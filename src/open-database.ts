import { Database } from './database/database';
import { reasonOf } from './database/errors';
import type { Log } from './log';
import type { Settings } from './settings';

export const openDatabase = (settings: Settings, log: Log, patient = false): Promise<Database> =>
  Database.open({
    url: settings.databaseUrl,
    dataDir: settings.dataDir,
    poolSize: settings.databasePoolSize,
    patient,
    onError: (error) => log.warn('A database connection failed', { reason: reasonOf(error) }),
  });
