import { rebuild } from '../store/projections/rebuild';
import { withDatabase } from './with-database';
import { games } from './wording';

export async function run(): Promise<void> {
  console.log(`Rebuilt ${games(await withDatabase(rebuild))} from the events.`);
}
