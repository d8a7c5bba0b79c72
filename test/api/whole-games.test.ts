import { createHash, createHmac } from 'node:crypto';
import { fold } from '../../src/engine/evolve';
import { viewGame, viewPosition } from '../../src/engine/view';
import { readEvents } from '../../src/store/log/event-log';
import { outcomes, refused } from '../support/problem';
import { useServer } from '../support/server';
import { cellsOf, FLEET, Table } from '../support/table';

const server = useServer();
const { anonymous } = server;

const sha256 = (data) => createHash('sha256').update(data).digest('hex');

const draw = ({ id, fairness: { seed, entropy } }, n) =>
  createHmac('sha256', Buffer.from(seed, 'hex'))
    .update(`${id}:${entropy[0]}:${entropy[1]}:${n}`)
    .digest();

describe.each([
  ['battleship', 'fleet-sunk'],
  ['ladya', 'crew-captured'],
])('a whole game of %s, played from its legal moves', (ruleset, reason) => {
  let table: Table;
  let created, game, events, log;
  const servedInPlay = [];
  const snapshots = [];

  const snapshot = async () =>
    (await server.database.query<any>('SELECT * FROM snapshots WHERE game_id = $1', [table.id]))[0];

  beforeAll(async () => {
    const players = [await server.signUp(), await server.signUp()];
    created = (await players[0].post('/v1/games', { ruleset, entropy: 'first_1' })).body;
    table = new Table(server, players, created.id);
    await players[1].post(`${table.path}/join`, { entropy: 'Second-2' }).expect(200);
    do {
      const stop = (game?.ply ?? 0) + 25;
      game = await table.play((current) => {
        servedInPlay.push(current);
        server.runtime.time += 61_001;
        return current.ply === stop;
      });
      snapshots.push(await snapshot());
    } while (game.status === 'active');
    game = await table.view();
    events = await table.events(anonymous);
    log = await readEvents(server.database, table.id, { upTo: game.version });
  });

  function folded(seq: number, viewer, revealed: boolean) {
    const state = fold(table.id, log.slice(0, seq));
    const sight = { viewer, revealed };
    return { ...viewGame(state, sight), state: viewPosition(state, sight) };
  }

  it('ends in a win for the last mover, with no gap in seq or ply', () => {
    const moves = events.filter((event) => 'ply' in event);
    const result = { winner: moves.at(-1).seat, reason };
    expect(game).toMatchObject({ status: 'finished', result, toMove: [], ply: moves.length });
    expect(events.at(-1)).toMatchObject({ type: 'game-finished', seq: game.version, ...result });
    expect(events.map((event) => event.seq)).toEqual(events.map((_, index) => index + 1));
    expect(moves.map((event) => event.ply)).toEqual(moves.map((_, index) => index + 1));
  });

  it('was served, move by move, as the fold of its stored log', () => {
    expect(servedInPlay.length).toBeGreaterThanOrEqual(game.ply);
    for (const served of servedInPlay) {
      expect(served).toMatchObject(folded(served.version, served.you, false));
    }
  });

  it('is replayed as that fold at every seq', async () => {
    for (let seq = 1; seq <= game.version; seq++) {
      const expected = folded(seq, seq % 2, true);
      expect(await table.view(seq % 2, `?at=${seq}`)).toMatchObject(expected);
    }
  });

  it('had snapshots that equal the fold', () => {
    expect(new Set(snapshots.map(({ seq }) => seq)).size).toBeGreaterThan(2);
    for (const { seq, game } of snapshots) expect(game).toEqual(fold(table.id, log.slice(0, seq)));
  });

  it('reveals the seed that it committed to, which gives the coin or every throw', () => {
    expect(game.fairness.entropy).toEqual(['first_1', 'Second-2']);
    expect(sha256(Buffer.from(game.fairness.seed, 'hex'))).toBe(created.fairness.commitment);
    const chances = events.filter(({ type }) => /-(tossed|thrown)$/.test(type));
    expect(chances.length).toBeGreaterThan(ruleset === 'ladya' ? game.ply : 0);
    chances.forEach((event, n) => {
      const bytes = draw(game, n);
      const dice = [bytes[0], bytes[1]].map((byte) => ['A', 'II', 'III', 'IV'][byte % 4]);
      expect(event).toMatchObject(ruleset === 'ladya' ? { dice } : { seat: bytes[0] % 2 });
    });
  });

  it('is the same, and plays on, with snapshots outdated or gone', async () => {
    const unfinished = await Table.start(server, { ruleset });
    await unfinished.play(({ ply }) => ply === 20);
    const before = await unfinished.view();
    for (const change of [
      "UPDATE snapshots SET format = 0, game = '{}'",
      'DELETE FROM snapshots',
    ]) {
      await server.tamper(change);
      expect([await table.view(), await unfinished.view()]).toEqual([game, before]);
    }
    await server.restart();
    expect((await unfinished.play(({ ply }) => ply === 40)).ply).toBe(40);
  });
});

describe('faults that other game servers have shipped', () => {
  const placing = () => Table.start(server, { ruleset: 'battleship' });
  const RANDOM = { type: 'place-fleet', random: true };

  test('a shot while placing', async () => {
    const table = await placing();
    await table.move(0, RANDOM).expect(201);
    for (const seat of [0, 1]) await refused(table.shoot(seat, 'A1'), 409, 'wrong-phase');
    expect(await table.view()).toMatchObject({ version: 3, ply: 0 });
  });

  test('one deck shot repeatedly until its ship "sinks"', async () => {
    const { table, shooter, waiter } = await Table.known(server);
    await table.shoot(shooter, 'A1').expect(201);
    for (const cell of ['A1', 'a1', 'А-1']) {
      const problem = await refused(table.shoot(shooter, cell), 422, 'cell-already-known');
      expect(problem).toMatchObject({ rule: expect.any(String), cells: ['A1'] });
    }
    const { grid, afloat } = (await table.view(shooter)).state.boards[waiter];
    expect([grid[0], afloat.length]).toEqual(['x.........', 10]);
  });

  test('a repeated shot costing the turn', async () => {
    const { table, shooter, waiter } = await Table.known(server);
    await table.shoot(shooter, 'J10').expect(201);
    await table.shoot(waiter, 'J10').expect(201);
    await table.shoot(shooter, 'J5').expect(201);
    const before = await table.view();
    for (const cell of ['J10', 'J5', 'J4']) {
      await refused(table.shoot(shooter, cell), 422, 'cell-already-known');
    }
    expect(await table.view()).toEqual({ ...before, toMove: [shooter] });
  });

  test('a ship along the last row or column refused', async () => {
    const lastRow = FLEET.toReversed().map((row) => [...row].reverse().join(''));
    const lastColumn = lastRow.map((_, x) => lastRow.map((row) => row[x]).join(''));
    const table = await Table.shooting(server, {}, undefined, [lastRow, lastColumn]);
    expect((await table.view(0)).state.boards[0].ships[0]).toEqual(['G10', 'H10', 'I10', 'J10']);
    expect((await table.view(1)).state.boards[1].ships[0]).toEqual(['J7', 'J8', 'J9', 'J10']);
  });

  test('an eleventh ship after a random placement', async () => {
    const table = await placing();
    const [board] = (await table.move(0, RANDOM).expect(201)).body.game.state.boards;
    for (const again of [{ type: 'place-fleet', ships: [['J10']] }, RANDOM]) {
      await refused(table.move(0, again), 409, 'not-your-turn');
    }
    const eleven = { type: 'place-fleet', grid: FLEET.with(9, '.........S') };
    await refused(table.move(1, eleven), 422, 'illegal-fleet');
    expect((await table.view()).state.boards[0]).toEqual(board);
    expect(board.ships).toHaveLength(10);
  });

  test('a reload granting an extra turn', async () => {
    const { table, shooter, waiter } = await Table.known(server);
    const ladya = await Table.start(server, { ruleset: 'ladya' });
    const thrown = await ladya.view();
    await table.shoot(shooter, 'J10').expect(201);
    await server.restart();
    await refused(table.players[1].post(`${table.path}/join`), 409, 'wrong-status');
    expect((await table.view(shooter)).toMove).toEqual([waiter]);
    await refused(table.shoot(shooter, 'J9'), 409, 'not-your-turn');
    expect(await ladya.view()).toEqual(thrown);
  });

  test('two players taking one seat', async () => {
    const [creator, ...rivals] = await Promise.all([0, 1, 2, 3].map(() => server.signUp()));
    const path = `/v1/games/${(await creator.post('/v1/games', { ruleset: 'ladya' })).body.id}`;
    const joins = await Promise.all(rivals.map((rival) => rival.post(`${path}/join`)));
    expect(joins.map((join) => join.status).sort()).toEqual([200, 409, 409]);
    const winner = rivals[joins.findIndex((join) => join.ok)];
    const { players } = (await anonymous.get(path)).body;
    expect(players.map((player) => player.id)).toEqual([creator.id, winner.id]);
  });

  test('two moves racing', async () => {
    const { table, shooter } = await Table.known(server);
    const hits = ['A1', 'B1'].map((cell) => table.move(shooter, { type: 'shot', cell, ply: 0 }));
    expect(await outcomes(hits)).toEqual(['201', 'stale-ply']);
    const misses = ['A9', 'B9'].map((cell) => table.shoot(shooter, cell));
    expect(await outcomes(misses)).toEqual(['201', 'not-your-turn']);

    const ladya = await Table.start(server, { ruleset: 'ladya' });
    const seat = await ladya.toMove();
    const [sail] = (await ladya.view(seat, '?include=legalMoves')).legalMoves;
    const sails = [ladya.move(seat, sail), ladya.move(seat, sail)];
    expect(await outcomes(sails)).toEqual(['201', 'stale-ply']);
  });

  test('a retry after a lost reply playing twice or failing', async () => {
    const { table, shooter } = await Table.known(server);
    for (const cell of cellsOf(FLEET)) {
      const send = () => table.shoot(shooter, cell, { 'Idempotency-Key': cell });
      const lost = await send().expect(201);
      await send().expect(201, lost.body);
    }
    expect(await table.view()).toMatchObject({ status: 'finished', ply: 20 });
  });

  test('a fleet leaking through the log or a replay', async () => {
    const { table } = await Table.known(server);
    const expectHidden = async (reader) => {
      for (const route of ['events', 'moves']) {
        const { items } = (await reader.get(`${table.path}/${route}`)).body;
        const placed = items.find((event) => event.type === 'fleet-placed');
        expect(placed).toMatchObject({ seat: 0, ships: null, salt: null });
      }
      for (const at of [3, 4, 5]) {
        const [{ ships, grid }] = (await reader.get(`${table.path}?at=${at}`)).body.state.boards;
        expect([ships, cellsOf(grid)]).toEqual([null, []]);
      }
    };
    for (const reader of [table.players[1], anonymous]) await expectHidden(reader);
  });

  test('fleets not shown at the end', async () => {
    const { table } = await Table.known(server);
    const commitments = (await table.events(anonymous)).slice(2, 4).map((it) => it.commitment);
    await table.players[0].post(`${table.path}/resign`).expect(200);
    const decks = FLEET.join('').replaceAll('S', '1').replaceAll('.', '0');
    for (const reader of [...table.players, anonymous]) {
      for (const query of ['', '?at=4']) {
        const { boards } = (await reader.get(table.path + query)).body.state;
        expect(boards.map((board) => board.grid)).toEqual([FLEET, FLEET]);
      }
      const placed = (await table.events(reader)).slice(2, 4);
      for (const { seat, ships, salt } of placed) {
        expect(ships.flat().sort()).toEqual(cellsOf(FLEET).sort());
        expect(salt).toMatch(/^[0-9a-f]{32}$/);
        expect(sha256(`${salt}:${decks}`)).toBe(commitments[seat]);
      }
    }
  });
});
