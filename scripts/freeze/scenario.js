// What a frozen release stores: some of everything. A new kind of stored data gets a line here.
const { once } = require('node:events');
const { createServer } = require('node:http');
const { Session } = require('./session');

const PASSWORD = 'correct horse battery';
const PLAYERS = ['anna', 'Борис', 'vera', 'gleb'];
const [ANNA, BORIS, VERA, GLEB] = PLAYERS;
const GRID = ['SSSS.SSS..', '', 'SSS.SS.SS.', '', 'SS.S.S.S.S', '', '', '', '', ''];
const PLACE_FLEET = { type: 'place-fleet', grid: GRID.map((row) => row.padEnd(10, '.')) };
const FISCHER = { kind: 'fischer', initial: 'P3D', increment: 'P1D', max: 'P7D' };
const HOOKED_TYPES = ['challenged', 'your-turn', 'game-finished'];
const ORDERED_SHOT = 'A7';

async function create(api, by, settings) {
  return `/v1/games/${(await api.post(by, '/v1/games', settings)).id}`;
}

async function start(api, [creator, opponent], settings) {
  const path = await create(api, creator, { opponent, ...settings });
  await api.post(opponent, `${path}/join`, { entropy: 'second' });
  return path;
}

/** Gives the game after this many moves by people, or at its end, once no bot is to move. */
async function play(api, path, moves = Infinity) {
  for (let made = 0; ; made++) {
    let game;
    await api.workUntil(async () => {
      game = await api.get(ANNA, path);
      return !game.toMove.some((seat) => game.players[seat].bot);
    });
    if (game.result || made === moves) return game;
    const { name } = game.players[game.toMove[0]];
    const { legalMoves } = await api.get(name, `${path}?include=legalMoves`);
    const move = legalMoves[Math.floor(Math.random() * legalMoves.length)];
    const placing = game.ruleset === 'battleship' && move?.type !== 'shot';
    await api.post(name, `${path}/moves`, placing ? PLACE_FLEET : move);
  }
}

async function endedGames(api) {
  for (const ruleset of ['battleship', 'ladya']) {
    await play(api, await start(api, [ANNA, BORIS], { ruleset, rated: true }));
    const resigned = await start(api, [GLEB, ANNA], { ruleset, visibility: 'private' });
    await play(api, resigned, 6);
    await api.post(GLEB, `${resigned}/messages`, { text: 'Erased with my account' });
    await api.post(GLEB, `${resigned}/resign`);
    await api.post(ANNA, `${await start(api, [ANNA, VERA], { ruleset })}/abort`);
  }
  const timeControl = { kind: 'per-move', limit: 'PT5S' };
  const late = await start(api, [ANNA, VERA], { ruleset: 'ladya', timeControl });
  await play(api, late, 2);
  await api.workUntil(async () => (await api.get(ANNA, late)).result);
  await api.post(VERA, `${late}/rematch`).then(({ id }) => api.post(VERA, `/v1/games/${id}/abort`));
  await api.send(GLEB, 'DELETE', '/v1/me');
}

/** Gives the game in which `ORDERED_SHOT` waits to be fired. */
async function unfinishedGames(api) {
  for (const ruleset of ['battleship', 'ladya']) {
    await create(api, ANNA, { ruleset });
    await create(api, ANNA, { ruleset, visibility: 'private', entropy: 'first' });
  }
  const placing = { ruleset: 'battleship', visibility: 'private', timeControl: { kind: 'none' } };
  await play(api, await start(api, [BORIS, ANNA], placing), 1);
  await play(api, await create(api, ANNA, { ruleset: 'ladya', opponent: 'bot-easy' }), 4);

  const sailing = await start(api, [ANNA, VERA], { ruleset: 'ladya', timeControl: FISCHER });
  await play(api, sailing, 9);
  await api.put(VERA, `${sailing}/orders`, { playForced: true });
  await api.post(VERA, `${sailing}/messages`, { text: 'Уезжаю на неделю; it\'s "fine" \\ ⛵' });

  const shooting = await start(api, [ANNA, BORIS], { ruleset: 'battleship', rated: true });
  await play(api, shooting, 2);
  let game = await api.get(ANNA, shooting);
  for (const cell of [...'ABCDEFGHIJ'].flatMap((column) => [`${column}9`, `${column}9`])) {
    const { name } = game.players[game.toMove[0]];
    ({ game } = await api.post(name, `${shooting}/moves`, { type: 'shot', cell }));
  }
  await api.put(game.players[1 - game.toMove[0]].name, `${shooting}/orders`, {
    shots: [ORDERED_SHOT],
  });
  return game.id;
}

/** Sends one write of each kind that leaves a receipt, and records what its repeat is told. */
async function keyedWrites(api) {
  const repeats = [];
  const post = async (by, path, body) => {
    const headers = { 'Idempotency-Key': `key-${repeats.length}` };
    repeats.push([by, 'POST', path, body, headers]);
    return api.post(by, path, body, headers);
  };
  const { id } = await post(BORIS, '/v1/games', { ruleset: 'battleship', opponent: ANNA });
  await post(ANNA, `/v1/games/${id}/join`, { entropy: 'keyed' });
  await post(ANNA, `/v1/games/${id}/moves`, PLACE_FLEET);
  await post(ANNA, `/v1/games/${id}/messages`, { text: 'Said once' });
  await post(BORIS, `/v1/games/${id}/resign`);
  return Promise.all(repeats.map((request) => api.exchange(...request)));
}

async function readEverything(api, deliveriesPath) {
  const reads = [];
  const read = async (by, path) => {
    reads.push(await api.exchange(by, 'GET', path));
    return reads.at(-1).values[0];
  };
  for (const by of [ANNA, BORIS, VERA]) {
    for (const own of ['', '/tokens', '/blocks', '/vacation', '/feed?limit=200']) {
      await read(by, `/v1/me${own}`);
    }
    for (const part of ['', '/stats', `/stats?opponent=${ANNA}`, '/ratings']) {
      await read(null, `/v1/players/${encodeURIComponent(by)}${part}`);
    }
  }
  const { items } = await read(ANNA, `/v1/games?player=${ANNA}&limit=200`);
  for (const { id, players } of items) {
    for (const by of [null, ...players.map(({ name }) => name).filter((it) => it in api.tokens)]) {
      await read(by, `/v1/games/${id}?include=state,legalMoves`);
      if (by) await read(by, `/v1/games/${id}/orders`);
    }
    for (const part of ['events', 'moves', 'messages']) {
      await read(ANNA, `/v1/games/${id}/${part}?limit=200`);
    }
  }
  for (const filter of ['status=finished', 'open=true', 'rated=true', 'ruleset=ladya']) {
    await read(null, `/v1/games?${filter}`);
  }
  await read(null, `/v1/games?limit=2&cursor=${(await read(null, '/v1/games?limit=2')).next}`);
  await read(ANNA, `/v1/games/export?player=${ANNA}`);
  await read(ANNA, deliveriesPath);
  return reads;
}

async function fill(api, receiver) {
  for (const name of PLAYERS) {
    api.tokens[name] = (await api.post(null, '/v1/players', { name, password: PASSWORD })).token;
  }
  await endedGames(api);
  const orderedIn = await unfinishedGames(api);
  await api.put(VERA, `/v1/me/blocks/${encodeURIComponent(BORIS)}`);
  await api.put(VERA, '/v1/me/vacation');
  // An outage, which every running clock is given back.
  api.time += 60_000;

  // The webhook is left with an item delivered, one to retry, and some still only in the feed.
  const webhook = await api.post(ANNA, '/v1/me/webhooks', {
    url: `http://127.0.0.1:${receiver.address().port}/hook`,
    types: HOOKED_TYPES,
  });
  const path = `/v1/me/webhooks/${webhook.id}/deliveries`;
  let after;
  for (const status of [200, 503]) {
    receiver.removeAllListeners('request');
    receiver.on('request', (_, response) => response.writeHead(status).end());
    await create(api, VERA, { ruleset: 'ladya', opponent: ANNA });
    await api.workUntil(async () => (await api.get(ANNA, path)).items[0]?.replyStatus === status);
    after ??= (await api.get(ANNA, path)).items[0].item.cursor;
  }
  const repeats = await keyedWrites(api);
  const { items } = await api.get(ANNA, `/v1/me/feed?limit=200&after=${after}`);
  const owed = items.filter(({ type }) => HOOKED_TYPES.includes(type));

  return {
    time: api.time,
    password: PASSWORD,
    tokens: api.tokens,
    grid: PLACE_FLEET.grid,
    order: { gameId: orderedIn, cell: ORDERED_SHOT },
    webhook: { path, secret: webhook.secret, owed },
    repeats,
    reads: await readEverything(api, path),
  };
}

/** Fills the server that `startServer(runtime)` starts, stops it, and returns what it answered. */
async function playScenario(startServer) {
  const api = new Session();
  const server = await startServer(api);
  api.url = server.url;
  const receiver = createServer().listen(0, '127.0.0.1');
  try {
    await once(receiver, 'listening');
    return await fill(api, receiver);
  } finally {
    await server.close();
    receiver.close();
  }
}

module.exports = { playScenario };
