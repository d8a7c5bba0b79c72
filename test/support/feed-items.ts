import { randomUUID } from 'node:crypto';
import { notify } from '../../src/store/feed/feed-items';
import type { Client, TestServer } from './server';

/** Adds items to a feed, as a game would. */
export function addFeedItems(server: TestServer, player: Client, count: number) {
  const item = {
    player_id: player.id,
    game_id: randomUUID(),
    at: new Date(server.runtime.time),
    version: 1,
    ply: 0,
    type: 'your-turn',
    own_action: false,
  };
  return notify(
    server.database,
    Array.from({ length: count }, (_, position) => ({ ...item, position })),
  );
}
