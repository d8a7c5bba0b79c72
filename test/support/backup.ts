import { join } from 'node:path';
import { TABLES } from '../../src/app/tables';
import type { Database } from '../../src/platform/database/database';
import { runCommand } from './command';
import type { TestDatabase } from './database';

// Format version 1, as it was first written. Never regenerate it: hosts keep files like this one,
// and a test that fails on it means that the code has broken the promise to read them.
export const FIXTURE = join(__dirname, '..', 'fixtures', 'backup-v1.ndjson.gz');

export const flotilla = ({ env }: TestDatabase, ...args: string[]) => runCommand(args, env);

export async function contents(database: Database, tables: readonly string[] = TABLES.backedUp) {
  const all = {};
  for (const table of tables) {
    all[table] = await database.query(`SELECT to_jsonb(t) AS row FROM ${table} t ORDER BY 1`);
  }
  return all;
}
