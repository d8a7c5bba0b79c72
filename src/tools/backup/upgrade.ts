import type { Sql } from '../../platform/database/database';
import { readMigrations } from '../../platform/database/migrations';
import { tooNew } from './refusal';

const TEMPORARY_TABLES = `
  SELECT relname AS name FROM pg_class WHERE relnamespace = pg_my_temp_schema() AND relkind = 'r'`;

/**
 * Has `load` fill the schema as it was after `migration`, and leaves the rows in today's `tables`.
 * An older schema is built from temporary tables, and then taken through the later migrations. So
 * whatever upgrades a database also upgrades its backups, with no second copy of that logic.
 */
export async function loadAndUpgrade(
  sql: Sql,
  migration: string,
  tables: readonly string[],
  load: (tables: readonly string[]) => Promise<void>,
): Promise<void> {
  const migrations = readMigrations();
  const known = migrations.findIndex(({ name }) => name === migration) + 1;
  if (known === 0) throw tooNew(`the migration ${migration}`);
  if (known === migrations.length) return load(tables);

  const temporary = async (): Promise<string[]> =>
    (await sql.query<{ name: string }>(TEMPORARY_TABLES)).map(({ name }) => name);
  const [{ schema, path }] = await sql.query<{ schema: string; path: string }>(
    "SELECT quote_ident(current_schema()) AS schema, current_setting('search_path') AS path",
  );
  await sql.query('SET LOCAL search_path = pg_temp');
  for (const { script } of migrations.slice(0, known)) await sql.query(script);
  await load(await temporary());
  for (const { script } of migrations.slice(known)) await sql.query(script);

  for (const table of tables) await sql.query(`INSERT INTO ${schema}.${table} TABLE ${table}`);
  await sql.query(`DROP TABLE ${(await temporary()).join()}`);
  await sql.query("SELECT set_config('search_path', $1, true)", [path]);
}
