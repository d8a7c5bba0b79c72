import { TABLES } from '../app/tables';
import { backUp } from '../tools/backup/back-up';
import { totalOf } from '../tools/backup/format';
import { BackupRefusal } from '../tools/backup/refusal';
import { withDatabase } from './with-database';
import { printable } from './wording';

export async function run([path]: string[]): Promise<number> {
  try {
    const counts = await withDatabase((database, report) => backUp(database, TABLES, path, report));
    const summary = `${totalOf(counts)} rows, ${counts.events} of them events`;
    console.log(printable(`Backed up ${summary}, to ${path}.`));
    return 0;
  } catch (error) {
    if (!(error instanceof BackupRefusal)) throw error;
    console.error(printable(`Cannot back up to ${path}: ${error.message}.`));
    return 1;
  }
}
