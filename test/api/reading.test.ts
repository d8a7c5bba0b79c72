import { refused, refusedFor } from '../support/problem';
import { Client, useServer } from '../support/server';
import { everyItem, Table } from '../support/table';

const server = useServer();
const { anonymous } = server;

describe('the list of games', () => {
  const players: Record<string, Client> = { anonymous };
  const labels = new Map<string, string>();

  beforeAll(async () => {
    for (const name of ['anna', 'boris', 'vera']) players[name] = await server.signUp(name);
    const { anna, boris, vera } = players;
    const add = async (label, creator: Client, settings, joiner?: Client) => {
      server.runtime.time += 1000;
      const { body } = await creator.post('/v1/games', { ruleset: 'battleship', ...settings });
      if (joiner) await joiner.post(`/v1/games/${body.id}/join`).expect(200);
      labels.set(body.id, label);
      return `/v1/games/${body.id}`;
    };
    await add('open', anna, {});
    await add('invite', anna, { visibility: 'private' });
    await add('challenge', vera, { opponent: 'anna' });
    await add('private', anna, { opponent: 'boris', visibility: 'private' }, boris);
    const active = await add('active', anna, {}, vera);
    await anna.post(`${active}/moves`, { type: 'place-fleet', random: true }).expect(201);
    await vera.post(`${await add('finished', boris, {}, vera)}/resign`).expect(200);
    await vera.post(`${await add('aborted', vera, {})}/abort`).expect(200);
  });

  it.each([
    ['anonymous', '', 'aborted finished active challenge open'],
    ['anna', '', 'aborted finished active private challenge invite open'],
    ['boris', '', 'aborted finished active private challenge open'],
    ['anna', 'player=anna', 'active private challenge invite open'],
    ['boris', 'player=ANNA', 'active private challenge open'],
    ['vera', 'player=anna', 'active challenge open'],
    ['anna', 'status=waiting', 'challenge invite open'],
    ['anna', 'status=finished,aborted', 'aborted finished'],
    ['anna', 'player=boris&status=active', 'private'],
    ['anna', 'open=true', 'open'],
    ['anna', 'turn=mine', 'private'],
    ['vera', 'turn=mine', 'active'],
    ['vera', 'turn=mine&player=boris', ''],
  ])('shows %s, for ?%s, the newest first: %s', async (reader, query, expected) => {
    for (const limit of [1, 50]) {
      const games = await everyItem(players[reader], `/v1/games?limit=${limit}&${query}`);
      expect(games.map((game) => labels.get(game.id)).join(' ')).toBe(expected);
    }
  });

  it('has the state and the legal moves only when asked', async () => {
    const { vera } = players;
    const first = async (query) => (await vera.get(`/v1/games?turn=mine${query}`)).body.items[0];
    const full = await first('&include=state,legalMoves');
    await vera.get(`/v1/games/${full.id}?include=legalMoves`).expect(200, full);
    const { state, legalMoves, ...plain } = full;
    expect(await first('')).toEqual(plain);
    expect(legalMoves).toEqual([{ type: 'place-fleet', random: true, ply: 0 }]);
  });

  it('neither repeats nor skips games of one instant that change between pages', async () => {
    const player = await server.signUp();
    const create = async () => (await player.post('/v1/games', { ruleset: 'ladya' })).body.id;
    const ids = await Promise.all([1, 2, 3, 4, 5].map(create));
    const path = `/v1/games?player=${player.name}&limit=3`;
    const first = (await player.get(path)).body;

    server.runtime.time += 1;
    await create();
    for (const id of ids) await player.post(`/v1/games/${id}/abort`).expect(200);
    const second = (await player.get(`${path}&cursor=${first.next}`)).body;
    expect([...first.items, ...second.items].map((game) => game.id)).toEqual(ids.sort().reverse());
    expect(second.next).toBeNull();
  });
});

describe('one game', () => {
  let table: Table;

  beforeAll(async () => {
    const players = [await server.signUp('gleb'), await server.signUp('Даша')];
    const known = await Table.known(server, {}, players);
    table = known.table;
    if (known.shooter === 1) await table.shoot(1, 'J10').expect(201);
    for (const cell of ['A1', 'J5', 'C8']) await table.shoot(0, cell).expect(201);
    if (known.shooter === 0) await table.shoot(1, 'J10').expect(201);
  });

  it('pages its events and its moves', async () => {
    const seqs = async (route) =>
      (await everyItem(anonymous, `${table.path}/${route}`)).map((event) => event.seq);
    expect(await seqs('events?limit=2')).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    expect(await seqs('events?limit=2&after=4')).toEqual([5, 6, 7, 8, 9]);
    expect(await seqs('events?after=9')).toEqual([]);
    expect(await seqs('moves?limit=2')).toEqual([3, 4, 6, 7, 8, 9]);
  });

  it('is replayed only at an event that it has', async () => {
    for (const at of [0, 10, 1.5]) await refusedFor(anonymous.get(`${table.path}?at=${at}`), '/at');
  });

  it("is drawn as text, in the caller's view", async () => {
    const { text } = await table.players[0]
      .get(`${table.path}/board.txt`)
      .expect('Content-Type', 'text/plain; charset=utf-8');
    expect(text.split('\n').slice(0, 15)).toEqual([
      'Battleship: gleb – Даша',
      '',
      '   gleb                        Даша',
      '   A B C D E F G H I J         A B C D E F G H I J',
      ' 1 S S S S . S S S . .       1 x . . . . . . . . .',
      ' 2 . . . . . . . . . .       2 . . . . . . . . . .',
      ' 3 S S S . S S . S S .       3 . . . . . . . . . .',
      ' 4 . . . . . . . . . .       4 . . . . . . . . * *',
      ' 5 S S . S . S . S . S       5 . . . . . . . . * #',
      ' 6 . . . . . . . . . .       6 . . . . . . . . * *',
      ' 7 . . . . . . . . . .       7 . . . . . . . . . .',
      ' 8 . . . . . . . . . .       8 . . o . . . . . . .',
      ' 9 . . . . . . . . . .       9 . . . . . . . . . .',
      '10 . . . . . . . . . o      10 . . . . . . . . . .',
      '   afloat: 4332221111          afloat: 433222111',
    ]);
  });

  it('is drawn in Russian, and as it stood', async () => {
    const drawn = async (query) => (await anonymous.get(`${table.path}/board.txt?${query}`)).text;
    expect(await drawn('lang=ru')).toContain('А Б В Г Д Е Ж З И К');
    expect(await drawn('at=1')).toBe('Battleship: gleb\n\nWaiting for an opponent.\n');
    expect(await drawn('at=3')).toContain('To move: Даша.');
    await refusedFor(anonymous.get(`${table.path}/board.txt?lang=de`), '/lang');
  });

  it('is drawn as a picture that a browser may only look at', async () => {
    const drawn = async (reader: Client, query = '') => {
      const { body } = await reader
        .get(`${table.path}/board.svg?${query}`)
        .expect('Content-Type', 'image/svg+xml; charset=utf-8')
        .expect('Content-Security-Policy', "default-src 'none'; sandbox")
        .expect('X-Content-Type-Options', 'nosniff');
      return String(body);
    };
    expect(await drawn(anonymous)).toContain('<title>Battleship: gleb – Даша</title>');
    expect(await drawn(anonymous, 'lang=ru')).toContain('Даша: 9 кораблей на плаву');
    expect(await drawn(anonymous, 'at=5')).toContain('Даша: 10 ships afloat');
    expect(await drawn(anonymous, 'at=5')).not.toMatch(/ — (miss|hit|sunk)/);
    expect(await drawn(table.players[0])).not.toBe(await drawn(anonymous));
    await refusedFor(anonymous.get(`${table.path}/board.svg?at=10`), '/at');
  });

  it("is told as a transcript, with the caller's fleet alone", async () => {
    const { text } = await table.players[0]
      .get(`${table.path}/transcript?lang=ru`)
      .expect('Content-Type', 'text/plain; charset=utf-8');
    expect(text).toContain('gleb расставляет флот: А-1…Г-1, ');
    expect(text).toContain('Даша расставляет флот.');
    expect(text).toContain('gleb: А-1 — ранен');
    await refusedFor(anonymous.get(`${table.path}/transcript?at=3`), '/at');
  });

  it('names the opponent in the transcript of a declined challenge', async () => {
    const [gleb, dasha] = table.players;
    const { body } = await gleb.post('/v1/games', { ruleset: 'ladya', opponent: dasha.name });
    await dasha.post(`/v1/games/${body.id}/decline`).expect(200);
    const { text } = await anonymous.get(`/v1/games/${body.id}/transcript?lang=ru`);
    expect(text).toMatch(/gleb бросает вызов, соперник — Даша\.\n.*Вызов отклонён\./);
  });

  it.each(['transcript', 'board.svg'])('shows a private %s to its invite only', async (route) => {
    const settings = { ruleset: 'ladya', visibility: 'private' };
    const { id, invite } = (await table.players[0].post('/v1/games', settings)).body;
    const stranger = table.players[1];
    await refused(stranger.get(`/v1/games/${id}/${route}`), 404, 'not-found');
    await stranger.get(`/v1/games/${id}/${route}?invite=${invite}`).expect(200);
  });

  it('of Ladya is drawn with its crews and dice', async () => {
    const ladya = await Table.start(server, { ruleset: 'ladya' });
    const { text } = await anonymous.get(`${ladya.path}/board.txt`).expect(200);
    expect(text).toMatch(/a( {2}x){12}\nstern m( {2}\.){13} {2}bow\n +b( {2}o){12}\n/);
    expect(text).toContain(`Dice: ${(await ladya.view()).state.dice.join(' ')}`);
  });
});
