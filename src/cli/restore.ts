import { TABLES } from '../app/tables';
import { BackupRefusal } from '../tools/backup/refusal';
import { restore } from '../tools/backup/restore';
import { withDatabase } from './with-database';
import { games, printable } from './wording';

export async function run([path]: string[]): Promise<number> {
  try {
    const count = await withDatabase(
      (database, report) => restore(database, TABLES, path, report),
      {
        skipMigrations: false,
      },
    );
    console.log(printable(`Restored ${games(count)} from ${path}.`));
    return 0;
  } catch (error) {
    if (!(error instanceof BackupRefusal)) throw error;
    console.error(printable(`Cannot restore ${path}: ${error.message}. Nothing was restored.`));
    return 1;
  }
}
