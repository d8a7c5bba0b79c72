import { backUp } from '../backup/back-up';
import { totalOf } from '../backup/format';
import { BackupRefusal } from '../backup/refusal';
import { printable } from './printable';
import { Progress } from './progress';
import { withDatabase } from './with-database';

export async function run([path]: string[]): Promise<number> {
  const progress = new Progress('Rows written');
  try {
    const counts = await withDatabase((database) =>
      backUp(database, path, (rows) => progress.update(rows)),
    ).finally(() => progress.end());
    const summary = `${totalOf(counts)} rows, ${counts.events} of them events`;
    console.log(printable(`Backed up ${summary}, to ${path}.`));
    return 0;
  } catch (error) {
    if (!(error instanceof BackupRefusal)) throw error;
    console.error(printable(`Cannot back up to ${path}: ${error.message}.`));
    return 1;
  }
}
