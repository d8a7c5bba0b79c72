import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from '../database/database';
import { DAY, MINUTE } from '../primitives/duration';
import { Runtime } from '../runtime/runtime';
import { Scheduler } from './scheduler';

const FEED_KEPT = 30 * DAY;
const RECEIPTS_KEPT = 7 * DAY;
const BATCH = 2000;

// A feed loses only its start, so a gap after a cursor always means that the cursor has expired.
const PRUNE_FEEDS = `
  DELETE FROM feed_items USING (
    SELECT player_id, max(position) AS last
    FROM (SELECT player_id, position FROM feed_items WHERE at < $1 ORDER BY at LIMIT ${BATCH}) aged
    GROUP BY player_id
  ) ends
  WHERE feed_items.player_id = ends.player_id AND position <= ends.last`;

const PRUNE_RECEIPTS = `
  DELETE FROM receipts WHERE ctid = ANY(ARRAY(
    SELECT ctid FROM receipts WHERE created_at < $1 ORDER BY created_at LIMIT ${BATCH}))`;

@Injectable()
export class Pruning implements OnModuleInit {
  constructor(
    private readonly scheduler: Scheduler,
    private readonly database: Database,
    private readonly runtime: Runtime,
  ) {}

  onModuleInit(): void {
    this.scheduler.every(10 * MINUTE, 'prune feeds', () => this.prune(PRUNE_FEEDS, FEED_KEPT));
    this.scheduler.every(10 * MINUTE, 'prune keys', () =>
      this.prune(PRUNE_RECEIPTS, RECEIPTS_KEPT),
    );
  }

  private async prune(statement: string, kept: number): Promise<boolean> {
    const [{ count }] = await this.database.query<{ count: number }>(
      `WITH gone AS (${statement} RETURNING 1) SELECT count(*) FROM gone`,
      [new Date(this.runtime.now() - kept)],
    );
    return count >= BATCH;
  }
}
