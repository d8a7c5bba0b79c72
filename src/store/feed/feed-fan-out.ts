import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, type Sql } from '../../platform/database/database';
import { DAY, HOUR } from '../../platform/primitives/duration';
import { Runtime } from '../../platform/runtime/runtime';
import { Scheduler } from '../../platform/scheduler/scheduler';
import { feedItemOf, type FeedRow } from './feed-items';

const INTERVAL = 250;
// Moves wait for the feeds that a batch has locked, so a batch is small.
const FEEDS_PER_BATCH = 25;
const ITEMS_PER_WEBHOOK = 50;

const KEPT_FOR = 30 * DAY;
const PRUNED_PER_BATCH = 1000;

/** Turns new feed items into deliveries, and removes the old ones. */
@Injectable()
export class FeedFanOut implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly scheduler: Scheduler,
    private readonly runtime: Runtime,
  ) {}

  onModuleInit(): void {
    this.scheduler.every(INTERVAL, 'dispatch webhooks', () =>
      this.database.transaction((sql) => this.dispatch(sql)),
    );
    this.scheduler.every(HOUR, 'prune deliveries', () => this.prune());
  }

  private async dispatch(sql: Sql): Promise<boolean> {
    const feeds = await sql.query<{ player_id: string }>(
      'SELECT player_id FROM feeds WHERE pending LIMIT $1 FOR NO KEY UPDATE SKIP LOCKED',
      [FEEDS_PER_BATCH],
    );
    if (feeds.length === 0) return false;
    const playerIds = feeds.map((feed) => feed.player_id);

    // Only a statement begun after the locks were taken is sure to see every item of these feeds.
    const advanced = await this.advance(sql, playerIds);
    const cleared = await sql.query(
      `UPDATE feeds SET pending = false
       WHERE player_id = ANY($1::uuid[]) AND NOT EXISTS (
         SELECT FROM webhooks w
         WHERE w.player_id = feeds.player_id AND w.disabled_at IS NULL AND w.position < feeds.position)
       RETURNING player_id`,
      [playerIds],
    );
    const mayBeMore = cleared.length < feeds.length || feeds.length === FEEDS_PER_BATCH;
    return mayBeMore && (advanced || cleared.length > 0);
  }

  /** Moves webhooks along their feeds. One that is locked stays behind until the next batch. */
  private async advance(sql: Sql, playerIds: readonly string[]): Promise<boolean> {
    const steps = await sql.query<object>(
      `WITH behind AS (
         SELECT w.id, w.position AS after, least(f.position, w.position + $2) AS upto
         FROM webhooks w JOIN feeds f USING (player_id)
         WHERE player_id = ANY($1::uuid[]) AND w.disabled_at IS NULL AND w.position < f.position
         FOR NO KEY UPDATE OF w SKIP LOCKED
       )
       UPDATE webhooks w SET position = upto FROM behind WHERE w.id = behind.id
       RETURNING w.id, after, upto`,
      [playerIds, ITEMS_PER_WEBHOOK],
    );
    const items = await sql.query<FeedRow & { webhook_id: string }>(
      `SELECT w.id AS webhook_id, i.*
       FROM json_to_recordset($1) AS step (id uuid, after bigint, upto bigint)
       JOIN webhooks w USING (id)
       JOIN feed_items i ON i.player_id = w.player_id AND i.position > after AND i.position <= upto
       WHERE i.type = ANY(w.types)`,
      [JSON.stringify(steps)],
    );
    await sql.query(
      `INSERT INTO deliveries (webhook_id, position, body, due_at, created_at)
       SELECT *, $4::timestamptz, $4::timestamptz FROM unnest($1::uuid[], $2::bigint[], $3::text[])`,
      [
        items.map((item) => item.webhook_id),
        items.map((item) => item.position),
        items.map((item) => JSON.stringify(feedItemOf(item))),
        new Date(this.runtime.now()),
      ],
    );
    return steps.length > 0;
  }

  private async prune(): Promise<boolean> {
    const pruned = await this.database.query(
      `DELETE FROM deliveries WHERE (webhook_id, position) IN (
         SELECT webhook_id, position FROM deliveries WHERE created_at < $1
         LIMIT $2 FOR UPDATE SKIP LOCKED)
       RETURNING position`,
      [new Date(this.runtime.now() - KEPT_FOR), PRUNED_PER_BATCH],
    );
    return pruned.length === PRUNED_PER_BATCH;
  }
}
