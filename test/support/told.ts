import type { Table } from './table';

/** The types of the items in a seat's feed about this game, oldest first. */
export async function told(table: Table, seat: number): Promise<string[]> {
  const types = [];
  for (let after = ''; ;) {
    const { body } = await table.players[seat].get(`/v1/me/feed${after}`).expect(200);
    if (body.items.length === 0) return types;
    types.push(...body.items.filter((item) => item.gameId === table.id).map((item) => item.type));
    after = `?after=${body.next}`;
  }
}

export const timesTold = async (table: Table, seat: number, type: string) =>
  (await told(table, seat)).filter((each) => each === type).length;
