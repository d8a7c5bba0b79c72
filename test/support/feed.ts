import { Watchers } from '../../src/modules/feed/watchers';
import type { Client, TestServer } from './server';
import type { Table } from './table';
import { until } from './until';

export const FEED = '/v1/me/feed';
export const FEED_STREAM = '/v1/me/feed/stream';

/** All that a feed holds after a cursor. */
export async function wholeFeed(reader: Client, after?: string, path = FEED) {
  const items = [];
  for (;;) {
    const { body } = await reader.get(path).query({ limit: 200, after }).expect(200);
    if (body.items.length === 0) return items;
    items.push(...body.items);
    after = body.next;
  }
}

/** The types of the items in a seat's feed about this game, oldest first. */
export async function told(table: Table, seat: number): Promise<string[]> {
  const items = await wholeFeed(table.players[seat]);
  return items.filter((item) => item.gameId === table.id).map((item) => item.type);
}

export const timesTold = async (table: Table, seat: number, type: string) =>
  (await told(table, seat)).filter((each) => each === type).length;

/** Waits until just this many readers of a feed or a game have caught up and wait for news. */
export const waiting = (server: TestServer, id: string, count = 1) =>
  until(() => {
    const watches = [...(server.app.get(Watchers)['watches'].get(id) ?? [])];
    return watches.length === count && watches.every((watch) => watch['resume']);
  });
