import { BackupRefusal } from '../backup/refusal';
import { restore } from '../backup/restore';
import { printable } from './printable';
import { Progress } from './progress';
import { withDatabase } from './with-database';

export async function run([path]: string[]): Promise<number> {
  const stages = {
    rows: new Progress('Rows read'),
    logs: new Progress('Folding logs'),
    results: new Progress('Counting results'),
  };
  try {
    const games = await withDatabase((database) =>
      restore(database, path, (stage, done) => stages[stage].update(done)),
    ).finally(() => Object.values(stages).forEach((progress) => progress.end()));
    console.log(printable(`Restored ${games} ${games === 1 ? 'game' : 'games'} from ${path}.`));
    return 0;
  } catch (error) {
    if (!(error instanceof BackupRefusal)) throw error;
    console.error(printable(`Cannot restore ${path}: ${error.message}. Nothing was changed.`));
    return 1;
  }
}
