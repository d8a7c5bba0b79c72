import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { flotilla } from '../support/backup';
import { createTestDatabase, runOn, type TestDatabase } from '../support/database';
import { frozenFile, frozenPath } from './releases';

export const BACKUP = 'backup.ndjson.gz';

/** A release's SQL dump, loaded into the kind of database that the tests run on. */
export async function loadDump(release: string): Promise<TestDatabase> {
  const dump = frozenFile(release, 'dump.sql').toString();
  const script = `DROP SCHEMA public CASCADE; CREATE SCHEMA public; ${dump}`;
  const database = await createTestDatabase();
  const { DATABASE_URL, DATA_DIR } = database.env;
  if (DATABASE_URL) {
    await runOn(DATABASE_URL, script);
  } else {
    const pglite = await PGlite.create(join(DATA_DIR, 'postgres'));
    await pglite.exec(script).finally(() => pglite.close());
  }
  return database;
}

/** A DATA_DIR, byte for byte as a release left it. */
export async function unpackFolder(release: string): Promise<TestDatabase> {
  const folder = await mkdtemp(join(tmpdir(), 'flotilla-test-'));
  execFileSync('tar', ['-xof', '-'], { cwd: folder, input: frozenFile(release, 'folder.tar') });
  return { env: { DATA_DIR: folder }, drop: () => rm(folder, { recursive: true, force: true }) };
}

export async function restoreBackup(release: string): Promise<TestDatabase> {
  const database = await createTestDatabase();
  const outcome = await flotilla(database, 'restore', frozenPath(release, BACKUP));
  expect(outcome).toMatchObject({ code: 0, err: [] });
  return database;
}
