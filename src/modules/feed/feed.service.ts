import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Database } from '../../platform/database/database';
import { Authenticator } from '../../platform/http/access.guard';
import type { Caller } from '../../platform/http/caller';
import { Problem } from '../../platform/http/problem';
import { Runtime } from '../../platform/runtime/runtime';
import { type FeedItem, feedItemOf, type FeedRow } from '../../store/feed/feed-items';
import { BATCH_SIZE, type BatchReader } from './event-streams';
import type { FeedQuery, FeedStart } from './feed.dto';
import { Watchers } from './watchers';

export interface FeedPage {
  readonly items: readonly FeedItem[];
  readonly next: string;
}

// One statement reads the feed's head and its items, so they agree. With no items it gives one row.
const READ = {
  name: 'read-feed',
  text: `
    SELECT coalesce((SELECT position FROM feeds WHERE player_id = $1), 0) AS head, items.*
    FROM (SELECT) one LEFT JOIN (
      SELECT * FROM feed_items WHERE player_id = $1 AND position > $2 ORDER BY position LIMIT $3
    ) items ON true
    ORDER BY items.position`,
};

@Injectable()
export class FeedService {
  constructor(
    private readonly database: Database,
    private readonly watchers: Watchers,
    private readonly authenticator: Authenticator,
    private readonly runtime: Runtime,
  ) {}

  /** Returns as soon as there is an item, or empty when the wait is up. */
  async poll(caller: Caller, query: FeedQuery, reply: FastifyReply): Promise<FeedPage> {
    const { after, wait, limit } = query;
    if (wait === 0) return this.read(caller.playerId, after, limit);

    const watch = this.watchers.watch(caller.playerId, reply);
    const stopWaiting = this.runtime.after(wait, () => watch.end());
    try {
      let page = await this.read(caller.playerId, after, limit);
      while (page.items.length === 0) {
        watch.position = Number(page.next);
        await watch.next();
        if (watch.ended) break;
        await this.authenticator.confirm(caller);
        page = await this.read(caller.playerId, watch.position, limit);
      }
      return page;
    } finally {
      stopWaiting();
      watch.end();
    }
  }

  reader(playerId: string, start: FeedStart): BatchReader {
    return async (after) => {
      const { items, next } = await this.read(playerId, after ?? start, BATCH_SIZE);
      const numbered = items.map((item) => ({ id: Number(item.cursor), data: item }));
      return { items: numbered, position: Number(next), last: false };
    };
  }

  private async read(playerId: string, after: FeedStart, limit: number): Promise<FeedPage> {
    const range = after === 'now' ? [0, 0] : [after ?? 0, limit];
    const rows = await this.database.query<{ head: number } & (FeedRow | { position: null })>(
      READ,
      [playerId, ...range],
    );
    const [{ head, position: first }] = rows;
    if (typeof after === 'number' && (first ?? head + 1) !== after + 1) {
      throw new Problem(
        'cursor-expired',
        'The feed no longer reaches this cursor. Start again at "after=now", then list your games ' +
          'and waiting challenges with GET /v1/games?player=<your name>&status=waiting,active.',
      );
    }
    const items = rows.flatMap((row) => (row.position === null ? [] : [feedItemOf(row)]));
    return { items, next: items.at(-1)?.cursor ?? String(head) };
  }
}
