const { createHash, randomBytes, randomUUID } = require('node:crypto');
const { Client } = require('pg');

async function query(url, text, values) {
  const client = new Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** A new database on the server that scripts/with-postgres.sh started: empty, or a copy. */
async function createDatabase(original) {
  const url = new URL(process.env.TEST_DATABASE_URL);
  const name = `bench_${randomBytes(6).toString('hex')}`;
  const template = original ? new URL(original).pathname.slice(1) : 'template1';
  await query(url.href, `CREATE DATABASE ${name} TEMPLATE ${template} STRATEGY file_copy`);
  url.pathname = name;
  return url.href;
}

/** Players with tokens, written directly: signing thousands up would only measure scrypt. */
async function addPlayers(url, count, prefix = 'player') {
  const players = Array.from({ length: count }, (_, index) => {
    const token = randomBytes(32).toString('base64url');
    const hash = createHash('sha256').update(token).digest('hex');
    return { id: randomUUID(), name: `${prefix}${index}`, token, hash };
  });
  await query(
    url,
    `WITH new AS (SELECT * FROM json_to_recordset($1) AS new(id uuid, name text, hash text)),
     added AS (INSERT INTO players (id, name, name_key, created_at) SELECT id, name, name, now() FROM new)
     INSERT INTO tokens (id, player_id, secret_hash, scopes, created_at)
     SELECT id, id, hash, '{read,play}', now() FROM new`,
    [JSON.stringify(players)],
  );
  return players;
}

module.exports = { addPlayers, createDatabase, query };
