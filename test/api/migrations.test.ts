import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Database } from '../../src/platform/database/database';
import {
  lacking,
  migrate,
  type Migration,
  readMigrations,
} from '../../src/platform/database/migrations';
import { createTestDatabase, type TestDatabase } from '../support/database';
import { open, refusal } from '../support/open-database';

const root = join(__dirname, '..', '..');

describe('npm run migration', () => {
  const run = (...args: string[]) =>
    promisify(execFile)(process.execPath, [join(root, 'scripts', 'migration.mjs'), ...args]);

  it('finds that the migrations and the schema agree', async () => {
    const { stdout, stderr } = await run('--check').catch((error) => error);
    expect(stdout || stderr).toBe('The migrations and the schema agree.\n');
  });

  it('writes only what a changed schema adds', async () => {
    const prisma = await mkdtemp(join(tmpdir(), 'flotilla-prisma-'));
    try {
      const folder = join(prisma, 'migrations');
      await mkdir(join(folder, '0_init'), { recursive: true });
      await writeFile(
        join(folder, '0_init', 'migration.sql'),
        `CREATE TABLE buoys (id int PRIMARY KEY, depth int NOT NULL, colour text NOT NULL);
         CREATE INDEX deep ON buoys (depth) WHERE depth > 3;
         CREATE INDEX lit ON buoys (id) WHERE colour IN ('red', 'green');`,
      );
      await writeFile(
        join(prisma, 'schema.prisma'),
        `generator client {
           provider        = "prisma-client"
           previewFeatures = ["partialIndexes"]
         }
         datasource db {
           provider = "postgresql"
         }
         model buoys {
           id     Int @id
           depth  Int
           colour String
           bell   Boolean?
           @@index([depth], map: "deep", where: raw("depth > 5"))
           @@index([id], map: "lit", where: raw("colour in ('red', 'green')"))
         }`,
      );
      await run('bells', prisma);
      const [, name] = (await readdir(folder)).sort();
      expect(name).toMatch(/^\d{14}_bells$/);
      const sql = await readFile(join(folder, name, 'migration.sql'), 'utf8');
      expect(sql.replace(/ +/g, ' ').match(/^(CREATE|ALTER|DROP).*/gm)).toEqual([
        'DROP INDEX "deep";',
        'ALTER TABLE "buoys" ADD COLUMN "bell" BOOLEAN;',
        'CREATE INDEX "deep" ON "buoys"("depth") WHERE (depth > 5);',
      ]);
    } finally {
      await rm(prisma, { recursive: true });
    }
  });
});

describe('migrating', () => {
  const released = readMigrations();
  const next = (name: string, script: string) => ({ name, script, checksum: name });
  let place: TestDatabase;
  let database: Database;

  const apply = (migrations: Migration[]) =>
    database.transaction((sql) => migrate(sql, migrations));
  const history = () =>
    database.query(`
      SELECT migration_name AS name, checksum FROM _prisma_migrations
      WHERE finished_at IS NOT NULL AND applied_steps_count = 1 ORDER BY started_at, name`);

  beforeAll(async () => {
    place = await createTestDatabase();
    database = await open(place.env);
  });
  afterAll(async () => {
    await database.close();
    await place.drop();
  });

  it('records each migration with the SHA-256 of its script, as Prisma does', async () => {
    expect(released[0].name).toBe('0_init');
    expect(await history()).toEqual(
      released.map(({ name, script }) => ({
        name,
        checksum: createHash('sha256').update(script).digest('hex'),
      })),
    );
  });

  it('leaves nothing of a migration that fails', async () => {
    const broken = next('9_broken', 'CREATE TABLE buoys (id int); SELECT 1 / 0;');
    await expect(apply([...released, broken])).rejects.toThrow(
      'Migration 9_broken failed and was undone: division by zero.',
    );
    expect(await database.query("SELECT to_regclass('buoys') AS it")).toEqual([{ it: null }]);
    expect(await history()).toHaveLength(released.length);
  });

  it('refuses a migration that was edited', async () => {
    const [first, ...rest] = released;
    await expect(apply([{ ...first, checksum: 'other' }, ...rest])).rejects.toThrow(
      'Migration 0_init was edited',
    );
  });

  it('applies a new migration once, after which the older release refuses to start', async () => {
    const newer = [...released, next('9_buoys', 'CREATE TABLE buoys (id int)')];
    expect(await lacking(database, newer)).toEqual(newer.slice(-1));
    await apply(newer);
    await apply(newer);
    expect(await history()).toHaveLength(newer.length);
    await database.close();
    expect(await refusal(place.env)).toMatch(/migrated by a newer release .* 9_buoys/);
  });
});
