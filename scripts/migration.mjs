// npm run migration -- NAME    writes a migration for what the schema has and the migrations lack
// npm run migration -- --check prints that SQL instead, and fails if there is any
// A second argument names another folder to use in place of prisma/.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { missingSql } from './schema-diff.mjs';

const [name = '', prisma = fileURLToPath(new URL('../prisma', import.meta.url))] =
  process.argv.slice(2);
if (name !== '--check' && !/^\w+$/.test(name)) {
  console.error('Usage: npm run migration -- name_of_the_change | --check');
  process.exit(2);
}

const folder = join(prisma, 'migrations');
const scriptOf = (migration) => join(folder, migration, 'migration.sql');
const existing = (existsSync(folder) ? readdirSync(folder) : [])
  .filter((migration) => existsSync(scriptOf(migration)))
  .sort();

const sql = await missingSql(
  existing.map((migration) => readFileSync(scriptOf(migration), 'utf8')),
  readFileSync(join(prisma, 'schema.prisma'), 'utf8'),
).catch((error) => {
  console.error(error.message);
  process.exit(2);
});

if (sql === '') {
  console.log('The migrations and the schema agree.');
} else if (name === '--check') {
  console.log(`The migrations lack:\n\n${sql}`);
  process.exitCode = 1;
} else {
  // The first is named as Prisma names a baseline, and the rest by the time, as Prisma does.
  const prefix = existing.length ? new Date().toISOString().replace(/\D/g, '').slice(0, 14) : '0';
  const migration = `${prefix}_${name}`;
  mkdirSync(join(folder, migration), { recursive: true });
  writeFileSync(scriptOf(migration), sql);
  console.log(`Wrote ${relative('.', scriptOf(migration))}`);
}
