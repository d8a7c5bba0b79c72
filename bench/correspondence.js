// npm run bench:correspondence [-- latency app streams timeouts]
const { get } = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
const { Connection } = require('./support/connection');
const { addPlayers, createDatabase, query } = require('./support/database');
const { inParallel, runParts, spread, times } = require('./support/measure');
const { startNode } = require('./support/node');
const { startGame } = require('./support/tables');
const { sized } = require('./support/size');

function openFeed(node, { token }, onItem, feed = 'me') {
  const options = { agent: false, headers: { authorization: `Bearer ${token}` } };
  return new Promise((resolve, reject) => {
    get(`${node.url}/v1/${feed}/feed/stream?after=now`, options, (response) => {
      if (response.statusCode !== 200) reject(new Error(`A stream got ${response.statusCode}.`));
      let text = '';
      response.setEncoding('utf8').on('data', (more) => {
        const blocks = (text + more).split('\n\n');
        text = blocks.pop();
        for (const block of blocks) {
          const data = /^data: (.*)/m.exec(block);
          if (data) onItem(JSON.parse(data[1]));
        }
      });
      resolve(response);
    }).on('error', reject);
  });
}

/** From sending a move to one node until the opponent's stream on another node tells of it. */
async function latency() {
  const [TABLES, MOVES, PAUSE_MS] = sized([10, 3000, 100], [2, 10, 10]);
  const DATABASE_URL = await createDatabase();
  const [writer, reader] = await Promise.all(times(2, () => startNode({ DATABASE_URL })));
  const players = await addPlayers(DATABASE_URL, 2 * TABLES);
  const delays = [];

  const playTable = async (pair) => {
    const connection = new Connection(writer.url);
    let awaited;
    const hear = (item) => awaited?.(item);
    const streams = await Promise.all(pair.map((player) => openFeed(reader, player, hear)));
    while (delays.length < MOVES) {
      let game = await startGame(connection, pair, { ruleset: 'ladya' });
      const path = `/v1/games/${game.id}`;
      while (game.status === 'active' && delays.length < MOVES) {
        const [seat] = game.toMove;
        const { legalMoves } = await connection.get(pair[seat].token, `${path}?include=legalMoves`);
        await sleep(2 * PAUSE_MS * Math.random());
        const { id, ply } = game;
        const heard = new Promise((resolve) => {
          awaited = (item) => {
            const isIt =
              item.playerId === pair[1 - seat].id && item.gameId === id && item.ply > ply;
            if (isIt) resolve(performance.now());
          };
        });
        const sent = performance.now();
        ({ game } = await connection.post(pair[seat].token, `${path}/moves`, legalMoves.at(-1)));
        delays.push((await heard) - sent);
      }
    }
    for (const stream of streams) stream.destroy();
    connection.close();
  };
  await Promise.all(times(TABLES, (table) => playTable(players.slice(2 * table, 2 * table + 2))));
  console.log(`A move is heard on another node after ${spread(delays)}`);
  await Promise.all([writer.stop(), reader.stop()]);
}

/** A confidential app that every player has let in, written directly, and its own token. */
async function linkAll(url, [owner]) {
  const token = 'token-of-the-app';
  await query(
    url,
    `WITH app AS (
       INSERT INTO apps (id, owner_id, name, secret_hash, created_at)
       VALUES (gen_random_uuid(), $1, 'Bridge', '', now()) RETURNING id
     ), linked AS (
       UPDATE tokens SET app_id = (TABLE app), authorization_id = id, feed_from = 0, expires_at = '2999-01-01'
       RETURNING player_id
     ), hooked AS (
       INSERT INTO feeds (player_id, position, hooked) SELECT player_id, 0, true FROM linked
     ), subscribed AS (
       INSERT INTO feed_subscriptions SELECT player_id, 'apps', 0 FROM linked
     )
     INSERT INTO tokens (id, player_id, secret_hash, scopes, created_at, app_id)
     SELECT gen_random_uuid(), $1, encode(sha256($2), 'hex'), '{app}', now(), id FROM app`,
    [owner.id, token],
  );
  return { token };
}

/** From sending a move until one stream on another node, for all the players, tells the opponent. */
async function app() {
  const [PLAYERS, MOVERS, PAUSE_MS] = sized([10_000, 10, 40], [4, 2, 1]);
  const DATABASE_URL = await createDatabase();
  const [writer, reader] = await Promise.all(times(2, () => startNode({ DATABASE_URL })));
  const players = await addPlayers(DATABASE_URL, PLAYERS);
  const [sentAt, delays, games] = [new Map(), [], []];
  const hear = ({ playerId, gameId, ply }) => {
    const sent = sentAt.get(playerId + gameId);
    if (sent && ply > 0) delays.push(performance.now() - sent);
    if (ply > 0) sentAt.delete(playerId + gameId);
  };
  const stream = await openFeed(reader, await linkAll(DATABASE_URL, players), hear, 'app');
  const connections = times(MOVERS, () => new Connection(writer.url));
  const pairAt = (table) => players.slice(2 * table, 2 * table + 2);
  await inParallel(connections, PLAYERS / 2, async (table, connection) => {
    games[table] = await startGame(connection, pairAt(table), { ruleset: 'ladya' });
  });

  const began = performance.now();
  await inParallel(connections, games.length, async (table, connection) => {
    const [
      pair,
      {
        id,
        toMove: [seat],
      },
    ] = [pairAt(table), games[table]];
    const { legalMoves } = await connection.get(
      pair[seat].token,
      `/v1/games/${id}?include=legalMoves`,
    );
    await sleep(2 * PAUSE_MS * Math.random());
    sentAt.set(pair[1 - seat].id + id, performance.now());
    await connection.post(pair[seat].token, `/v1/games/${id}/moves`, legalMoves[0]);
  });
  const rate = Math.round((1000 * games.length) / (performance.now() - began));
  while (sentAt.size > 0) await sleep(50);
  console.log(
    `One stream for ${PLAYERS} players, at ${rate} moves a second, is told after ${spread(delays)}`,
  );
  stream.destroy();
  for (const connection of connections) connection.close();
  await Promise.all([writer.stop(), reader.stop()]);
}

async function streams() {
  const STREAMS = sized(5000, 10);
  const DATABASE_URL = await createDatabase();
  const node = await startNode({ DATABASE_URL });
  const players = await addPlayers(DATABASE_URL, STREAMS);
  await sleep(sized(2000, 0));
  const before = node.residentMb();
  const open = [];
  await inParallel(
    times(16, () => null),
    STREAMS,
    async (index) => {
      open.push(await openFeed(node, players[index], () => {}));
    },
  );
  let peak = 0;
  for (let second = 0; second < sized(35, 1); second++) {
    peak = Math.max(peak, node.residentMb());
    await sleep(1000);
  }
  const alive = open.filter((stream) => !stream.complete && !stream.destroyed).length;
  console.log(
    `${alive} idle streams add at most ${(peak - before).toFixed(0)} MB over 35 s ` +
      `(${before.toFixed(0)} MB resident before)`,
  );
  for (const stream of open) stream.destroy();
  await node.stop();
}

/** Rated games, whose ends cost the most, each given the clock that runs out at the same moment. */
async function timeouts() {
  const [GAMES, PLAYERS, TRIAL] = sized([10_000, 2000, 1000], [4, 4, 2]);
  const DATABASE_URL = await createDatabase();
  const node = await startNode({ DATABASE_URL });
  const players = await addPlayers(DATABASE_URL, PLAYERS);
  const connections = times(8, () => new Connection(node.url));
  const startGames = (count, limit) =>
    inParallel(connections, count, (index, connection) => {
      const pair = [index, index + 1 + Math.floor(index / PLAYERS)].map(
        (at) => players[at % PLAYERS],
      );
      const timeControl = { kind: 'per-move', limit: limit() };
      return startGame(connection, pair, { ruleset: 'ladya', rated: true, timeControl });
    });

  const trialBegan = Date.now();
  await startGames(TRIAL, () => 'P3D');
  const deadline = Date.now() + 1000 + ((Date.now() - trialBegan) * 1.5 * GAMES) / TRIAL;
  // The API takes no limit under a second.
  const secondsLeft = () => Math.max(1, (deadline - Date.now()) / 1000);
  await startGames(GAMES, () => `PT${secondsLeft().toFixed(3)}S`);
  const { id } = await startGame(connections[0], players, { ruleset: 'battleship' });
  // The wait may be longer than the server keeps an idle connection.
  for (const connection of connections) connection.close();
  await sleep(deadline - Date.now());

  const probe = new Connection(node.url);
  const waits = [];
  const running = async () =>
    (await query(DATABASE_URL, 'SELECT count(*)::int FROM live_games'))[0].count - TRIAL - 1;
  while ((await running()) > 0 && Date.now() < deadline + 300_000) {
    for (let request = 0; request < 10; request++) {
      const sent = performance.now();
      await probe.post(players[0].token, `/v1/games/${id}/messages`, { text: 'Still there?' });
      waits.push(performance.now() - sent);
      await sleep(20);
    }
  }
  const seconds = ((Date.now() - deadline) / 1000).toFixed(1);
  console.log(`${GAMES - (await running())} of ${GAMES} clocks are settled in ${seconds} s`);
  console.log(`Other writes meanwhile take ${spread(waits)}`);
  probe.close();
  await node.stop();
}

runParts({ latency, app, streams, timeouts });
