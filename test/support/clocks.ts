import { TestServer } from './server';
import { Table } from './table';

/** A game past aborting: the shooter has hit once, and their clock has just started again. */
export async function startClocks(node: TestServer, settings = {}) {
  const { table, shooter, waiter } = await Table.known(node, settings);
  await table.shoot(shooter, 'A1').expect(201);
  return {
    table,
    shooter,
    waiter,
    player: table.players[shooter],
    clock: async () => (await table.view()).clocks[shooter],
    result: async () => (await table.view()).result,
    lostOnTime: { winner: waiter, reason: 'timeout' },
  };
}

export const eventsOf = async (table: Table, type: string) =>
  (await table.events()).filter((event) => event.type === type);
