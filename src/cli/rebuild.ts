import { rebuild } from '../store/rebuild';
import { Progress } from './progress';
import { withDatabase } from './with-database';

export async function run(): Promise<void> {
  const stages = { logs: new Progress('Folding logs'), results: new Progress('Counting results') };
  const games = await withDatabase((database) =>
    rebuild(database, (stage, done) => stages[stage].update(done)),
  ).finally(() => Object.values(stages).forEach((progress) => progress.end()));
  console.log(`Rebuilt ${games} ${games === 1 ? 'game' : 'games'} from the events.`);
}
