import { loadGame, viewPosition } from '../../src/engine';
import { randomItem, seededRandom } from '../../src/platform/primitives/random';
import { Archive, outcomeOf, queryOf } from '../support/archive';
import { download, exported, failLoad, padLog } from '../support/export';
import { refused, refusedFor } from '../support/problem';
import { type Client, useServer } from '../support/server';
import { everyItem, Table } from '../support/table';

const server = useServer({ RATE_LIMITS: 'off' });
const archive = new Archive(server);
let games: any[];

beforeAll(async () => {
  await archive.fill(54);
  games = await archive.games();
});

const SORTS = ['createdAt', 'finishedAt', 'deadline'].flatMap((field) => [field, `-${field}`]);

const namesIn = (game) => [...game.players.map((player) => player.name), game.challenged];
const deadlineOf = (game) => game.clocks.flatMap((clock) => clock.deadline ?? []).sort()[0] ?? null;
const keyOf = (game, sort: string) =>
  sort.endsWith('deadline') ? deadlineOf(game) : game[sort.replace('-', '')];
const isOpen = (game) =>
  game.status === 'waiting' && game.visibility === 'public' && game.challenged === null;
const idsOf = (list) => list.map((game) => game.id);

/** What a search should find, worked out the slow and plain way. */
function oracle(caller: Client, { sort = '-createdAt', ...filters }: any) {
  const passes = {
    player: (game, name) => namesIn(game).includes(name),
    opponent: (game, name) => namesIn(game).includes(name) && name !== filters.player,
    outcome: (game, outcome) => outcomeOf(game, filters.player) === outcome,
    ruleset: (game, ruleset) => game.ruleset === ruleset,
    status: (game, statuses) => statuses.includes(game.status),
    reason: (game, reason) => game.result?.reason === reason,
    rated: (game, rated) => game.rated === rated,
    open: (game, open) => isOpen(game) === open,
    turn: (game) => game.toMove.some((seat) => game.players[seat].id === caller.id),
    since: (game, since) => keyOf(game, sort) !== null && keyOf(game, sort) >= since,
    until: (game, until) => keyOf(game, sort) !== null && keyOf(game, sort) < until,
  };
  const found = games
    .filter((game) => game.visibility === 'public' || namesIn(game).includes(caller.name))
    .filter((game) =>
      Object.entries(filters).every(
        ([name, value]) => value === undefined || passes[name](game, value),
      ),
    )
    .sort((a, b) => (`${keyOf(a, sort)}${a.id}` < `${keyOf(b, sort)}${b.id}` ? -1 : 1));
  if (sort.startsWith('-')) found.reverse();
  const hasKey = (game) => keyOf(game, sort) !== null;
  return [...found.filter(hasKey), ...found.filter((game) => !hasKey(game))];
}

async function expectOracle(caller: Client, filters: object, pages: number) {
  const expected = idsOf(oracle(caller, filters));
  const query = queryOf({ ...filters, limit: Math.ceil(expected.length / pages) || 1 });
  const found = idsOf(await everyItem(caller, `/v1/games?${query}`));
  expect({ as: caller.name, query, found }).toEqual({ as: caller.name, query, found: expected });
  return expected.length;
}

describe('Search', () => {
  it('is tried on games of every kind', () => {
    const kinds = new Set(games.map((game) => `${game.ruleset} ${game.visibility} ${game.status}`));
    expect(kinds.size).toBe(16);
    expect(games.map((game) => game.result?.reason)).toEqual(
      expect.arrayContaining(['fleet-sunk', 'agreement', 'resignation', 'timeout']),
    );
    const stopped = games.filter((game) => game.status === 'active' && !deadlineOf(game));
    expect(new Set(stopped.map((game) => game.timeControl.kind))).toEqual(
      new Set(['none', 'per-move']),
    );
    for (const sort of ['createdAt', 'finishedAt']) {
      const keys = games.flatMap((game) => keyOf(game, sort) ?? []);
      expect(new Set(keys).size).toBeLessThan(keys.length);
    }
  });

  it.each(SORTS)('pages by %s with no repeat or gap, and nulls last', async (sort) => {
    await expectOracle(archive.players[0], { sort }, 14);
    await expectOracle(archive.players[1], { sort, player: '-dash', status: ['active'] }, 14);
  });

  it('agrees with the oracle for any filters, sort, caller and page size', async () => {
    const random = seededRandom('search');
    const pick = <T>(items: T[]) => randomItem(random, items);
    const maybe = (chance: number, value) => (random() < chance ? (value ?? undefined) : undefined);
    let fruitful = 0;
    for (let round = 0; round < 160; round++) {
      // Most values come from one game, or nearly every search would find nothing.
      const model = pick(games);
      const like = () => (random() < 0.85 ? model : pick(games));
      const [caller, sort] = [pick(archive.callers), pick(SORTS)];
      const player = maybe(0.6, pick(namesIn(like()).filter(Boolean)));
      const [since, until] = [keyOf(like(), sort), keyOf(pick(games), sort)].sort();
      const filters = {
        sort,
        player,
        opponent: player && maybe(0.35, pick(archive.players).name),
        outcome: player && maybe(0.4, outcomeOf(like(), player)),
        ruleset: maybe(0.3, like().ruleset),
        status: maybe(0.3, [...new Set([like().status, pick(games).status])]),
        reason: maybe(0.3, like().result?.reason),
        rated: maybe(0.25, like().rated),
        open: maybe(0.2, isOpen(like())),
        turn: caller.token && maybe(model.status === 'active' ? 0.7 : 0.05, 'mine'),
        since: maybe(0.25, since),
        until: maybe(0.25, until),
      };
      if (await expectOracle(caller, filters, pick([1, 2, 3]))) fruitful++;
    }
    expect(fruitful).toBeGreaterThan(70);
  });

  it('reads names, dates and offsets as people type them', async () => {
    const find = async (query) =>
      idsOf((await server.anonymous.get(`/v1/games?${query}`).expect(200)).body.items);
    const expected = oracle(server.anonymous, {
      player: 'Борис',
      until: '2027-01-01T10:05:00.000Z',
    });
    expect(expected.length).toBeGreaterThan(1);
    const typed = `player=${encodeURI('бОРИС')}&since=2027-01-01&until=2027-01-01T13:05+03:00`;
    expect(await find(typed)).toEqual(idsOf(expected));
    expect(await find('until=2027-01-01')).toEqual([]);
  });

  it.each([
    ['since=03.04.2027', 'since', /ambiguous.*day first/],
    ['until=1800000000', 'until', /ambiguous.*bare number/],
    ['since=2027-04-03T15:00', 'since', /time zone/],
    ['since=2027-04-03&until=2027-04-02', 'since', /later than/],
    ['opponent=anna', 'opponent', /needs "player"/],
    ['outcome=win', 'outcome', /needs "player"/],
    ['status=active,won', 'status', /finished/],
    ['sort=rating', 'sort', /createdAt/],
    ['colour=red', 'colour', /colour/],
  ])('refuses %s with the cause, in an export too', async (query, field, cause) => {
    for (const path of ['/v1/games', '/v1/games/export']) {
      const problem = await refusedFor(server.anonymous.get(`${path}?${query}`), `/${field}`);
      expect(problem.detail).toMatch(cause);
    }
  });

  it("refuses an unknown player, a turn with no token and another sort's cursor", async () => {
    const { get } = server.anonymous;
    await refused(get('/v1/games?player=nobody'), 404, 'not-found');
    await refused(get('/v1/games?turn=mine'), 401, 'unauthenticated');
    const { next } = (await get('/v1/games?limit=1').expect(200)).body;
    await refusedFor(get(`/v1/games?sort=finishedAt&cursor=${next}`), '/cursor');
  });
});

describe('Export', () => {
  it('holds the list, with each game and its events as that caller sees them', async () => {
    const [anna] = archive.players;
    for (const [caller, query] of [
      [server.anonymous, 'ruleset=battleship&sort=deadline&include=state'],
      [anna, 'ruleset=battleship&player=anna&sort=-finishedAt&include=state,legalMoves'],
      [anna, 'ruleset=ladya&status=active'],
    ] as const) {
      const expected = [];
      for (const game of await everyItem(caller, `/v1/games?${query}`)) {
        const events = await everyItem(caller, `/v1/games/${game.id}/events?limit=200`);
        expected.push({ game, events });
      }
      expect(expected.length).toBeGreaterThan(2);
      expect(await exported(caller, query)).toEqual(expected);
    }
    expect(await download(anna, 'player=stranger')).toBe('');
  });

  it("shows a fleet only to its owner until the game's end", async () => {
    const [anna] = archive.players;
    const seen = new Set();
    for (const { game, events } of await exported(anna)) {
      for (const { seat, ships, salt } of events.filter(({ type }) => type === 'fleet-placed')) {
        const isShown = game.status === 'finished' || game.you === seat;
        expect([ships !== null, salt !== null]).toEqual([isShown, isShown]);
        seen.add(isShown);
      }
    }
    expect(seen.size).toBe(2);
  });

  it("gives nobody the events that another's export showed, nor those of before the end", async () => {
    const { table, shooter, waiter } = await Table.known(server, { visibility: 'private' });
    for (const seat of [shooter, waiter]) await table.shoot(seat, 'J10').expect(201);
    const fleetsShown = async () => {
      const shown = [];
      for (const player of table.players) {
        const [{ events }] = await exported(player, `player=${player.name}`);
        expect(events).toEqual(await table.events(player));
        shown.push(events.filter(({ ships }) => ships).map(({ seat }) => seat));
      }
      return shown;
    };
    expect(await fleetsShown()).toEqual([[0], [1]]);
    await table.players[0].post(`${table.path}/resign`).expect(200);
    expect(await fleetsShown()).toEqual([
      [0, 1],
      [0, 1],
    ]);
  });

  it('as CSV has a byte-order mark, Cyrillic names, and no cell that reads as a formula', async () => {
    const text = await download(server.anonymous, 'format=csv&sort=createdAt');
    expect(text).toMatch(/^\uFEFFid,.*\r\n$/s);
    const [header, ...rows] = text
      .trim()
      .split('\r\n')
      .map((line) => line.split(','));
    const records = rows.map((row) => Object.fromEntries(header.map((name, n) => [name, row[n]])));
    const expected = oracle(server.anonymous, { sort: 'createdAt' });
    const cell = (value) => (value === '-dash' ? "'-dash" : String(value ?? ''));
    expect(records).toMatchObject(
      expected.map(({ id, players, challenged, result, finishedAt, ply }) => ({
        id,
        player0: cell(players[0].name),
        player1: cell(players[1]?.name),
        rating0After: cell(players[0].rating?.after),
        challenged: cell(challenged),
        winner: cell(players[result?.winner]?.name),
        plies: cell(ply),
        finishedAt: cell(finishedAt),
      })),
    );
    expect(rows.flat()).toEqual(expect.arrayContaining(['Борис', "'-dash"]));
    expect(rows.flat().filter((value) => /^[-=+@]/.test(value))).toEqual([]);

    const russian = await download(server.anonymous, 'format=csv&delimiter=semicolon');
    expect(russian).toContain(';1500;1662,31;');
  });

  it('has a row for each move and each finished ship that the caller may see', async () => {
    for (const caller of archive.callers) {
      const lines = await exported(caller, 'sort=createdAt');
      const owner = (game, seat) => ({
        gameId: game.id,
        seat,
        player: game.players[seat].name,
        won: game.result && game.result.winner === seat,
      });
      const moves = lines.flatMap(({ game, events }) =>
        events
          .filter((event) => event.ply)
          .map(({ seat, ply, seq, at, cell = null, outcome = null, steps }) => ({
            ...owner(game, seat),
            ...{ ply, seq, at, cell, outcome },
            to2: steps?.[1]?.to ?? null,
            captures: steps?.filter((step) => step.captured).length ?? null,
          })),
      );
      expect(await exported(caller, 'sort=createdAt&rows=moves')).toMatchObject(moves);
      expect(new Set(moves.map(({ won }) => won))).toEqual(new Set([true, false, null]));

      const ships = lines.flatMap(({ game, events }) =>
        events
          .filter(({ type }) => type === 'fleet-placed' && game.status === 'finished')
          .sort((a, b) => a.seat - b.seat)
          .flatMap(({ seat, ships }) =>
            ships.map((ship) => ({ ...owner(game, seat), cells: ship.join(' ') })),
          ),
      );
      expect(await exported(caller, 'sort=createdAt&rows=fleets')).toMatchObject(ships);
    }
  });

  it('tells of a shot and of a ship in their own columns', async () => {
    const csv = (rows) => download(server.anonymous, `reason=fleet-sunk&format=csv&rows=${rows}`);
    expect((await csv('moves')).split('\r\n')[4]).toMatch(
      /,D1,true,\d+,[\w-]+,D1,4,1,sunk,true,4,,,,,,,,$/,
    );
    const fleets = await csv('fleets');
    expect(fleets).toMatch(/,true,[\w-]+,3,F1 G1 H1,6,1,false,0,false\r/);
    expect(fleets).toMatch(/,false,[\w-]+,1,J5,10,5,,1,true\r/);
  });

  it('gives lines that the engine loads, as they stood at any event', async () => {
    const lines = (await download(archive.players[0], 'status=finished')).trim().split('\n');
    for (const line of lines) {
      const { game } = JSON.parse(line);
      const players = game.players.map(({ id }) => id);
      expect(loadGame(line)).toMatchObject({ id: game.id, result: game.result, players });
      const at = Math.ceil(game.version * 0.7);
      const { state } = (await archive.players[0].get(`/v1/games/${game.id}?at=${at}`)).body;
      expect(viewPosition(loadGame(line, at), { viewer: null, revealed: true })).toEqual(state);
    }
    expect(lines.length).toBeGreaterThan(10);
  });

  describe('of more games than one read takes', () => {
    let collector: Client;
    const ids: string[] = [];
    beforeAll(async () => {
      collector = await server.signUp();
      while (ids.length < 50) {
        const made = await collector.post('/v1/games', { ruleset: 'ladya', visibility: 'private' });
        ids.push(made.body.id);
      }
    });
    afterEach(() => jest.restoreAllMocks());

    it('has each game once, also when the last read is empty', async () => {
      const idsIn = async (query) => (await exported(collector, query)).map(({ game }) => game.id);
      const everything = [...idsOf(oracle(collector, {})), ...ids];
      expect(await idsIn('sort=createdAt')).toEqual(everything.sort());
      expect(await idsIn(`sort=createdAt&player=${collector.name}`)).toEqual(ids.sort());
    });

    it.each(['ndjson', 'csv'])('breaks the connection if it fails midway: %s', async (format) => {
      failLoad(server, 2);
      server.logLines.length = 0;
      await expect(download(collector, `format=${format}`)).rejects.toMatchObject({
        cause: { code: expect.stringMatching(/^(UND_ERR_SOCKET|ECONNRESET)$/) },
      });
      expect(server.logLines.join()).toContain('The disk is gone');
    });

    it('breaks off a Parquet file too, with no footer', async () => {
      failLoad(server, 2);
      await expect(download(collector, 'format=parquet')).rejects.toMatchObject({
        cause: { code: expect.stringMatching(/^(UND_ERR_SOCKET|ECONNRESET)$/) },
      });
    });

    it('times each move from the one before, across the reads of a long game', async () => {
      const { table, shooter } = await Table.known(server, { visibility: 'private' });
      await server.pass(1500);
      await table.shoot(shooter, 'A1').expect(201);
      await padLog(server, table.id, 10_500);
      await server.pass(60_000);
      await table.shoot(shooter, 'B1').expect(201);
      const rows = await exported(table.players[0], `rows=moves&player=${table.players[0].name}`);
      expect(rows.map(({ seconds }) => seconds)).toEqual([1.5, 60]);
    });

    it('is a problem reply if it fails before anything is sent', async () => {
      failLoad(server, 1);
      const reply = await collector.get('/v1/games/export').expect(500);
      expect(reply.headers['content-type']).toMatch(/^application\/problem\+json/);
    });
  });
});
