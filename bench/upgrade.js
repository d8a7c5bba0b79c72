// npm run bench:upgrade [-- postgres logs embedded]
// Starts today's server on a database of release 0.1.0, and times that start and its migrations.
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { PGlite } = require('@electric-sql/pglite');
const { Client } = require('pg');
const { administer, createDatabase } = require('./support/database');
const { seedFirstRelease } = require('./support/first-release');
const { runParts } = require('./support/measure');
const { startNode } = require('./support/node');
const { sized } = require('./support/size');

/** They share one transaction, so each began when the one before it finished. */
const MIGRATION_TIMES = `
  SELECT migration_name AS name,
    extract(epoch FROM finished_at - lag(finished_at, 1, started_at) OVER (ORDER BY finished_at))::float8 AS seconds
  FROM _prisma_migrations WHERE migration_name <> '0_init' ORDER BY finished_at`;

async function withSql({ DATABASE_URL, DATA_DIR }, work) {
  if (DATA_DIR) {
    const pglite = await PGlite.create(join(DATA_DIR, 'postgres'));
    const query = async (text, values) =>
      (values ? await pglite.query(text, values) : (await pglite.exec(text)).at(-1)).rows;
    return work({ query }).finally(() => pglite.close());
  }
  const client = new Client(DATABASE_URL);
  await client.connect();
  const query = async (text, values) => (await client.query(text, values)).rows;
  return work({ query }).finally(() => client.end());
}

async function secondsToStart(env) {
  const node = await startNode(env);
  await node.stop();
  return (node.readyMs / 1000).toFixed(1);
}

async function upgrade(env, games, eventsPerGame) {
  const [{ size }] = await withSql(env, async (sql) => {
    await seedFirstRelease(sql, games, eventsPerGame);
    await sql.query('CHECKPOINT');
    return sql.query('SELECT pg_size_pretty(pg_database_size(current_database())) AS size');
  });
  const kind = env.DATA_DIR ? 'Embedded' : 'PostgreSQL';
  console.log(`${kind}, ${games} games of ${eventsPerGame} events, ${size}`);
  const [first, next] = [await secondsToStart(env), await secondsToStart(env)];
  const migrations = await withSql(env, (sql) => sql.query(MIGRATION_TIMES));
  for (const { name, seconds } of migrations) console.log(`  ${seconds.toFixed(2)} s  ${name}`);
  const total = migrations.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(1);
  console.log(`Migrations ${total} s, in a first start of ${first} s. The next start ${next} s.`);
}

async function onPostgres(games, eventsPerGame) {
  const DATABASE_URL = await createDatabase();
  await upgrade({ DATABASE_URL }, sized(games, 200), eventsPerGame);
  await administer(`DROP DATABASE ${new URL(DATABASE_URL).pathname.slice(1)} WITH (FORCE)`);
}

async function embedded() {
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'flotilla-bench-'));
  await upgrade({ DATA_DIR }, sized(100_000, 200), 4).finally(() =>
    rmSync(DATA_DIR, { recursive: true }),
  );
}

// A million whole logs would take 20 GB, so `logs` shows on fewer games what their length adds.
runParts({
  postgres: () => onPostgres(1_000_000, 4),
  logs: () => onPostgres(100_000, 130),
  embedded,
});
