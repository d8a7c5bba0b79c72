import { TABLES } from '../app/tables';
import { BackupRefusal } from '../tools/backup/refusal';
import { restore } from '../tools/backup/restore';
import { withDatabase } from './with-database';
import { games, printable, refuse, sourceName } from './wording';

export async function run([path]: string[]): Promise<number> {
  const isPiped = path === '-';
  const name = sourceName(path);
  try {
    if (isPiped && process.stdin.isTTY)
      throw new BackupRefusal('it is a terminal, not a file or a pipe');
    const count = await withDatabase(
      (database, report) => restore(database, TABLES, isPiped ? process.stdin : path, report),
      { setsUp: true },
    );
    console.log(printable(`Restored ${games(count)} from ${name}.`));
    return 0;
  } catch (error) {
    if (!(error instanceof BackupRefusal)) throw error;
    return refuse(`Cannot restore ${name}: ${error.message}. Nothing was restored.`);
  }
}
