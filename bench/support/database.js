const { createHash, randomBytes } = require('node:crypto');
const { Client } = require('pg');

async function query(url, text, values) {
  const client = new Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** A database on the server that scripts/with-postgres.sh started. */
function databaseUrl(name) {
  const url = new URL(process.env.TEST_DATABASE_URL);
  url.pathname = name;
  return url.href;
}

const administer = (text, values) => query(process.env.TEST_DATABASE_URL, text, values);

async function createDatabase(
  name = `bench_${randomBytes(6).toString('hex')}`,
  template = 'template1',
) {
  await administer(`CREATE DATABASE ${name} TEMPLATE ${template} STRATEGY file_copy`);
  return databaseUrl(name);
}

/** Players with tokens, written directly: signing thousands up would only measure scrypt. */
async function addPlayers(url, count, prefix = 'player') {
  const players = Array.from({ length: count }, (_, index) => {
    const name = `${prefix}${index}`;
    const token = `token-of-${name}`;
    return { name, token, hash: createHash('sha256').update(token).digest('hex') };
  });
  const rows = await query(
    url,
    `WITH new AS (SELECT * FROM json_to_recordset($1) AS new(name text, hash text)),
     added AS (
       INSERT INTO players (id, name, name_key, created_at)
       SELECT gen_random_uuid(), name, name, now() FROM new
       ON CONFLICT (name_key) DO UPDATE SET name = excluded.name RETURNING id, name
     ), issued AS (
       INSERT INTO tokens (id, player_id, secret_hash, scopes, created_at)
       SELECT gen_random_uuid(), id, hash, '{read,play}', now() FROM added JOIN new USING (name)
       ON CONFLICT DO NOTHING
     ) TABLE added`,
    [JSON.stringify(players)],
  );
  const ids = new Map(rows.map(({ id, name }) => [name, id]));
  return players.map((player) => ({ ...player, id: ids.get(player.name) }));
}

module.exports = { addPlayers, administer, createDatabase, databaseUrl, query };
