import { runOn } from './database';
import { postgresUrl } from './needs';

/** Fails once, before any test, if there is no server. */
export default async function setUp(): Promise<void> {
  await runOn(postgresUrl(), 'SELECT');
}
