// npm run bench:notices [-- push mail moves]
const { createECDH, randomBytes } = require('node:crypto');
const { once } = require('node:events');
const { createServer } = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
const { SMTPServer } = require('smtp-server');
const { takeTurns } = require('./moves/against');
const { onPostgres, TABLES } = require('./moves/load');
const { Connection } = require('./support/connection');
const { addPlayers, createDatabase, query } = require('./support/database');
const { inParallel, runParts, spread, times } = require('./support/measure');
const { startNode } = require('./support/node');
const { sized } = require('./support/size');
const { startGame } = require('./support/tables');

/** A node on PostgreSQL, with a push service and a mail server on loopback that take everything. */
async function withServices(playerCount) {
  const pushes = createServer((request, reply) => {
    request.resume().on('end', () => pushes.emit(request.url));
    reply.writeHead(201).end();
  });
  pushes.setMaxListeners(0);
  const mails = { count: 0 };
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    onData: (stream, _session, done) => stream.resume().on('end', () => done(void mails.count++)),
  });
  const servers = [pushes, smtp.server];
  await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
  const DATABASE_URL = await createDatabase();
  const env = {
    DATABASE_URL,
    WEBHOOK_ALLOW_PRIVATE: 'true',
    PUBLIC_URL: 'https://example.com',
    MAIL_FROM: 'club@example.com',
    SMTP_URL: `smtp://127.0.0.1:${smtp.server.address().port}`,
  };
  const node = await startNode(env);
  const players = await addPlayers(DATABASE_URL, playerCount);
  const stop = async () => {
    await node.stop();
    for (const server of servers) server.close();
  };
  return { node, players, pushes, mails, DATABASE_URL, stop };
}

async function addDevices({ node, players, pushes }) {
  const connection = new Connection(node.url);
  for (const { token, name } of players) {
    await connection.post(token, '/v1/me/push-subscriptions', {
      endpoint: `http://127.0.0.1:${pushes.address().port}/${name}`,
      keys: {
        p256dh: createECDH('prime256v1').generateKeys('base64url'),
        auth: randomBytes(16).toString('base64url'),
      },
    });
  }
  connection.close();
}

/** Confirmed addresses, written directly: confirming thousands would only measure scrypt. */
const addAddresses = ({ DATABASE_URL }) =>
  query(
    DATABASE_URL,
    `INSERT INTO emails (player_id, address, address_key, unsubscribe_key)
       SELECT id, name || '@example.com', name || '@example.com', id FROM players WHERE NOT bot;
     INSERT INTO destinations (id, player_id, channel, leased_until)
       SELECT player_id, player_id, 'email', now() FROM emails;
     INSERT INTO feeds (player_id, position, hooked) SELECT player_id, 0, true FROM emails
       ON CONFLICT DO NOTHING;
     INSERT INTO feed_subscriptions SELECT player_id, 'notices', 0 FROM emails ON CONFLICT DO NOTHING`,
  );

/** Each player moves only once the push for their turn has come. */
async function push() {
  const [tables, wanted] = sized([20, 1000], [1, 1]);
  const setUp = await withServices(2 * tables);
  await addDevices(setUp);
  const took = [];
  await Promise.all(
    times(tables, async (table) => {
      const connection = new Connection(setUp.node.url);
      const pair = setUp.players.slice(2 * table, 2 * table + 2);
      while (took.length < wanted) {
        let game = await startGame(connection, pair, { ruleset: 'ladya' });
        const path = `/v1/games/${game.id}`;
        // The pushes for the game's start go first. Chance keeps the tables out of step.
        await sleep(1000 + 250 * Math.random());
        while (game.status === 'active' && took.length < wanted) {
          const [seat] = game.toMove;
          const { token } = pair[seat];
          const { legalMoves } = await connection.get(token, `${path}?include=legalMoves`);
          const sent = performance.now();
          ({ game } = await connection.post(token, `${path}/moves`, legalMoves[0]));
          if (game.toMove[0] !== 1 - seat) continue;
          await once(setUp.pushes, `/${pair[1 - seat].name}`);
          took.push(performance.now() - sent);
          await sleep(250 * Math.random());
        }
      }
      connection.close();
    }),
  );
  console.log(`From a move to its push, at ${tables} tables: ${spread(took)}`);
  await setUp.stop();
}

/** Every player has been challenged, and their mails fall due at the same moment. */
async function mail() {
  const count = sized(10_000, 4);
  const setUp = await withServices(count);
  const { node, players, mails, DATABASE_URL } = setUp;
  await addAddresses(setUp);
  const connections = times(8, () => new Connection(node.url));
  await inParallel(connections, count, (index, connection) => {
    const challenge = { ruleset: 'ladya', opponent: players[(index + 1) % count].name };
    return connection.post(players[index].token, '/v1/games', challenge);
  });
  for (const connection of connections) connection.close();
  while ((await query(DATABASE_URL, 'SELECT FROM notices')).length < count) await sleep(200);

  await query(DATABASE_URL, `UPDATE notices SET due_at = now(), at = at - interval '15 minutes'`);
  const began = performance.now();
  while (mails.count < count) await sleep(50);
  const seconds = (performance.now() - began) / 1000;
  console.log(
    `${count} due mails drained in ${seconds.toFixed(1)} s, ${Math.round(count / seconds)} a second`,
  );
  await setUp.stop();
}

async function moves() {
  const subscribed = await withServices(2 * TABLES);
  await addDevices(subscribed);
  await addAddresses(subscribed);
  const plain = await onPostgres();
  await takeTurns([subscribed, plain], 'a node whose players have no address and no device');
  await Promise.all([subscribed.stop(), plain.node.stop()]);
}

runParts({ push, mail, moves });
