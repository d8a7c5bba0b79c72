import { runOn } from './database';
import { postgresUrl } from './needs';

/** Fails once, before any test, if there is no server. */
export default async function setUp(): Promise<void> {
  await runOn(postgresUrl(), 'SELECT');
  // Only the throwaway server of scripts/with-postgres.sh, which need not outlive a power cut.
  if (!process.env.TEST_POSTGRES_FOLDER) return;
  await runOn(postgresUrl(), 'ALTER SYSTEM SET fsync = off');
  await runOn(postgresUrl(), 'SELECT pg_reload_conf()');
}
