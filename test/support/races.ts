import { outcomes } from './problem';
import type { TestServer } from './server';
import { cellsOf, FLEET, Table } from './table';

const key = (value: string) => ({ 'Idempotency-Key': value });
const shot = (cell: string) => ({ type: 'shot', cell });

/** Races in which every other request goes to the `second` node. */
export function races(server: TestServer, second: TestServer) {
  const spread = (player, index) => player.at(index % 2 ? second : server);

  it('both fleets placed at once are kept, with one coin', async () => {
    const table = await Table.start(server, { ruleset: 'battleship' });
    const move = { type: 'place-fleet', random: true };
    const calls = table.players.map((it, seat) =>
      spread(it, seat).post(`${table.path}/moves`, move),
    );
    expect(await outcomes(calls)).toEqual(['201', '201']);
    const types = (await table.events()).slice(2).map((event) => event.type);
    expect(types).toEqual(['fleet-placed', 'fleet-placed', 'coin-tossed']);
  });

  it('hits without a ply are all played, one after another', async () => {
    const { table, shooter } = await Table.known(server);
    const calls = cellsOf(FLEET).map((cell, index) =>
      spread(table.players[shooter], index).post(`${table.path}/moves`, shot(cell)),
    );
    expect(await outcomes(calls)).toEqual(Array(20).fill('201'));
    expect(await table.view()).toMatchObject({ version: 26, ply: 20, result: { winner: shooter } });
  });

  it('copies of a keyed request are served once and answered alike', async () => {
    const { table, shooter } = await Table.known(server);
    for (const [path, body] of [
      [`${table.path}/moves`, shot('A1')],
      [`${table.path}/resign`, {}],
      ['/v1/games', { ruleset: 'ladya' }],
    ] as const) {
      const replies = await Promise.all(
        [0, 1, 2, 3].map((index) =>
          spread(table.players[shooter], index).post(path, body, key(path)),
        ),
      );
      expect(replies.map((reply) => reply.ok)).toEqual([true, true, true, true]);
      expect(new Set(replies.map((reply) => reply.text)).size).toBe(1);
    }
    expect((await table.view()).version).toBe(7);
  });

  it('one key sent with different shots plays one of them', async () => {
    const { table, shooter } = await Table.known(server);
    const calls = ['A1', 'B1'].map((cell, index) =>
      spread(table.players[shooter], index).post(`${table.path}/moves`, shot(cell), key('k')),
    );
    expect(await outcomes(calls)).toEqual(['201', 'idempotency-key-reused']);
  });

  it('the last shot and a resignation end the game once', async () => {
    const { table, shooter } = await Table.known(server);
    const [last, ...rest] = cellsOf(FLEET);
    for (const cell of rest) await table.shoot(shooter, cell).expect(201);
    const resigning = spread(table.players[shooter], 1).post(`${table.path}/resign`);
    const ends = await outcomes([table.shoot(shooter, last), resigning]);
    expect(ends).toEqual([expect.stringMatching(/^20[01]$/), 'wrong-status']);
    const events = await table.events();
    expect(events.filter((event) => event.type === 'game-finished')).toEqual([events.at(-1)]);
  });
}
