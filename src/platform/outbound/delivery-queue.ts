import { Injectable } from '@nestjs/common';
import { Database } from '../database/database';
import { Runtime } from '../runtime/runtime';
import { type Outcome, TIME_LIMIT } from './public-http-client';
import { nextAttemptAt } from './retries';

/** Renewed before each attempt, and long enough that only a node that has died loses it. */
const LEASE = 4 * TIME_LIMIT;
const GONE = 410;

/** One node's sole right to call a webhook. Every write checks that the row still has its `id`. */
export interface Lease {
  readonly id: string;
  readonly webhookId: string;
  readonly url: string;
  readonly secret: string;
}

export interface DueDelivery {
  readonly position: number;
  readonly body: string;
  readonly attempts: number;
}

/** The deliveries that wait in the database. No call here lasts while a receiver is called. */
@Injectable()
export class DeliveryQueue {
  constructor(
    private readonly database: Database,
    private readonly runtime: Runtime,
  ) {}

  /** Leases webhooks that have something due, those that have waited longest for a turn first. */
  lease(slow: boolean, count: number): Promise<Lease[]> {
    const now = this.runtime.now();
    return this.database.query<Lease>(
      `WITH free AS (
         SELECT id FROM webhooks
         WHERE id IN (SELECT webhook_id FROM deliveries WHERE due_at <= $1)
           AND leased_until <= $1 AND slow = $3
         ORDER BY leased_until LIMIT $4 FOR NO KEY UPDATE SKIP LOCKED
       )
       UPDATE webhooks w SET leased_until = $2, lease_id = gen_random_uuid()
       FROM free WHERE w.id = free.id
       RETURNING lease_id AS id, w.id AS "webhookId", url, secret`,
      [new Date(now), new Date(now + LEASE), slow, count],
    );
  }

  /** Renews the lease for the first due delivery; `null` if none is due or the lease is lost. */
  async next(lease: Lease): Promise<DueDelivery | null> {
    const now = this.runtime.now();
    const [delivery] = await this.database.query<DueDelivery>(
      `UPDATE webhooks SET leased_until = $3
       FROM (SELECT position, body, attempts FROM deliveries
             WHERE webhook_id = $1 AND due_at <= $4 ORDER BY position LIMIT 1) due
       WHERE id = $1 AND lease_id = $2
       RETURNING due.*`,
      [lease.webhookId, lease.id, new Date(now + LEASE), new Date(now)],
    );
    return delivery ?? null;
  }

  async record(
    { id, webhookId }: Lease,
    delivery: DueDelivery,
    { status, failure, retryAfter }: Outcome,
    slow: boolean,
  ): Promise<void> {
    const now = new Date(this.runtime.now());
    const attempts = delivery.attempts + 1;
    const gone = status === GONE;
    const dueAt =
      failure && !gone ? nextAttemptAt(attempts, retryAfter, +now, this.runtime.random) : null;

    await this.database.transaction(async (sql) => {
      const held = await sql.query(
        'UPDATE webhooks SET slow = $3, disabled_at = $4 WHERE id = $1 AND lease_id = $2 RETURNING id',
        [webhookId, id, slow, gone ? now : null],
      );
      if (held.length === 0) return;
      await sql.query(
        `UPDATE deliveries SET attempts = $3, attempted_at = $4, delivered_at = $5, due_at = $6,
           reply_status = $7, failure = $8
         WHERE webhook_id = $1 AND position = $2`,
        [
          webhookId,
          delivery.position,
          attempts,
          now,
          failure ? null : now,
          dueAt === null ? null : new Date(dueAt),
          status,
          failure,
        ],
      );
      if (!gone) return;
      await sql.query(
        'UPDATE deliveries SET due_at = NULL, failure = $2 WHERE webhook_id = $1 AND due_at IS NOT NULL',
        [webhookId, 'The webhook was disabled first.'],
      );
    });
  }

  /** Frees the webhook, at the back of the queue. */
  async release({ id, webhookId }: Lease): Promise<void> {
    await this.database.query(
      'UPDATE webhooks SET leased_until = $3 WHERE id = $1 AND lease_id = $2',
      [webhookId, id, new Date(this.runtime.now())],
    );
  }
}
