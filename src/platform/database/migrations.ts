import { createHash, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../config/package';
import { StartupError } from '../config/startup-error';
import { reasonOf } from './errors';
import type { Sql } from './sql';

export interface Migration {
  readonly name: string;
  readonly script: string;
  readonly checksum: string;
}

interface Recorded {
  name: string;
  checksum: string;
  finished: boolean;
}

const MIGRATIONS_FOLDER = packagePath('prisma', 'migrations');

/** The key that `prisma migrate` locks, so the two take turns. */
const LOCK_KEY = 72707369;

const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

const READ_HISTORY = `
  SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
  FROM _prisma_migrations WHERE rolled_back_at IS NULL ORDER BY migration_name`;

/** This release's migrations, oldest first. */
export function readMigrations(): Migration[] {
  return readdirSync(MIGRATIONS_FOLDER, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => {
      // A checkout with Windows line endings holds the same migration.
      const file = join(MIGRATIONS_FOLDER, name, 'migration.sql');
      const script = readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
      return { name, script, checksum: createHash('sha256').update(script).digest('hex') };
    });
}

/** Applies what the database lacks. Call it in a transaction: the lock lasts as long as that. */
export async function migrate(
  sql: Sql,
  migrations: readonly Migration[],
  warn?: (message: string) => void,
): Promise<void> {
  await lockMigrations(sql);
  const pending = await lacking(sql, migrations);
  if (pending.length > 0 && pending.length < migrations.length) {
    warn?.('Migrating the database of an earlier release. Nothing is served until that is done.');
  }
  // Even with IF NOT EXISTS, this takes a right that a role for data alone does not have.
  if (pending.length > 0) await sql.query(CREATE_HISTORY);
  for (const migration of pending) await apply(sql, migration);
}

/** Waits until no other node is migrating, and keeps them waiting until the transaction ends. */
export async function lockMigrations(sql: Sql): Promise<void> {
  await sql.query('SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0');
  await sql.query(`SELECT pg_advisory_xact_lock(${LOCK_KEY})`);
}

/** The migrations that the database lacks. Throws if it has any that this release cannot vouch for. */
export async function lacking(sql: Sql, migrations: readonly Migration[]): Promise<Migration[]> {
  const [{ found }] = await sql.query<{ found: boolean }>(
    "SELECT to_regclass('_prisma_migrations') IS NOT NULL AS found",
  );
  const history = found ? await sql.query<Recorded>(READ_HISTORY) : [];
  for (const recorded of history) check(recorded, migrations);
  return migrations.filter((migration) => !history.some(({ name }) => name === migration.name));
}

function check({ name, checksum, finished }: Recorded, migrations: readonly Migration[]): void {
  const migration = migrations.find((it) => it.name === name);
  if (!migration) {
    throw new StartupError(
      `The database was migrated by a newer release of Flotilla: this one does not know ${name}.`,
    );
  }
  if (!finished) {
    throw new StartupError(
      `Migration ${name} was left unfinished in the database: settle it with "prisma migrate resolve".`,
    );
  }
  if (migration.checksum !== checksum) {
    throw new StartupError(
      `Migration ${name} was edited after the database applied it: restore its file in prisma/migrations.`,
    );
  }
}

async function apply(sql: Sql, { name, script, checksum }: Migration): Promise<void> {
  try {
    await sql.query(script);
  } catch (error) {
    throw new StartupError(`Migration ${name} failed and was undone: ${reasonOf(error)}.`);
  }
  await sql.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksum, name],
  );
}
