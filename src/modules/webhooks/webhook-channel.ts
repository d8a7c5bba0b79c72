import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, type Sql } from '../../platform/database/database';
import type { Channel, Delivery, Outcome } from '../../platform/outbound/channel';
import { DeliveryQueue } from '../../platform/outbound/delivery-queue';
import { PublicHttpClient } from '../../platform/outbound/public-http-client';
import { Sender } from '../../platform/outbound/sender';
import { Runtime } from '../../platform/runtime/runtime';
import { type FeedConsumer, FeedFanOut } from '../../store/feed/feed-fan-out';
import type { FeedItem } from '../../store/feed/feed-items';
import { authorizedAt } from './authorized';
import { deliveryId, type IdScope } from './delivery-id';
import { signedHeaders } from './signature';
import { WEBHOOK } from './tables';
import { itemIn } from './views';

const GONE = 410;
const DELETED: Outcome = { status: null, failure: 'The webhook was deleted.', retryAfter: null };

const WANTED = `
  SELECT id AS "destinationId", item.position, body
  FROM json_to_recordset($1) AS item (feed uuid, position bigint, type text, body text), LATERAL (
    SELECT id FROM webhooks
    WHERE (player_id = feed AND app_id IS NULL OR app_id = feed) AND position < item.position
      AND type = ANY(types) AND ${authorizedAt('$2')}) webhook`;

/** Turns feed items into deliveries to the webhooks that want them, and posts each one signed. */
@Injectable()
export class WebhookChannel implements FeedConsumer, Channel, OnModuleInit {
  readonly name = WEBHOOK;

  constructor(
    private readonly fanOut: FeedFanOut,
    private readonly queue: DeliveryQueue,
    private readonly sender: Sender,
    private readonly client: PublicHttpClient,
    private readonly database: Database,
    private readonly runtime: Runtime,
  ) {}

  onModuleInit(): void {
    this.fanOut.register(this);
    this.sender.register(this);
  }

  async consume(sql: Sql, items: readonly FeedItem[], feedIds: readonly string[]): Promise<void> {
    const rows = items.map((item, index) => ({
      feed: feedIds[index],
      position: item.cursor,
      type: item.type,
      body: JSON.stringify(item),
    }));
    const now = new Date(this.runtime.now());
    await this.queue.enqueue(sql, await sql.query<Delivery>(WANTED, [JSON.stringify(rows), now]));
  }

  async send({ destinationId, body: stored }: Delivery, signal: AbortSignal): Promise<Outcome> {
    const [webhook] = await this.database.query<IdScope & { url: string; secret: string }>(
      `SELECT id, url, secret, short_ids_up_to AS "shortIdsUpTo" FROM webhooks
       WHERE id = $1 AND ${authorizedAt('$2')}`,
      [destinationId, new Date(this.runtime.now())],
    );
    if (!webhook) return DELETED;
    const item = itemIn(stored);
    const [id, body] = [deliveryId(webhook, item), JSON.stringify(item)];
    const headers = signedHeaders(webhook.secret, id, this.runtime.now(), body);
    const outcome = await this.client.post(new URL(webhook.url), { headers, body }, signal);
    return { ...outcome, gone: outcome.status === GONE };
  }
}
