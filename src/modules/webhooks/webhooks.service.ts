import { Injectable } from '@nestjs/common';
import { Settings } from '../../platform/config/settings';
import { Database, type Sql } from '../../platform/database/database';
import type { Caller } from '../../platform/http/caller';
import {
  idKey,
  integerKey,
  mapPage,
  type Page,
  pageOf,
  type PageQuery,
  readCursor,
} from '../../platform/http/paging';
import { Problem } from '../../platform/http/problem';
import { Turns } from '../../platform/limits/turns';
import { isPlainlyPrivate } from '../../platform/outbound/address';
import { DeliveryQueue } from '../../platform/outbound/delivery-queue';
import { newId, Runtime } from '../../platform/runtime/runtime';
import { FeedFanOut } from '../../store/feed/feed-fan-out';
import { PERSONAL_TYPES } from '../../store/feed/feed-items';
import { GameStore } from '../../store/write/game-store';
import { requireToken } from '../players';
import { newSecret } from './signature';
import { WEBHOOK } from './tables';
import {
  type CreatedWebhook,
  type DeliveryView,
  viewDelivery,
  viewWebhook,
  type WebhookView,
} from './views';
import type { NewWebhook } from './webhooks.dto';

const unknownWebhook = (): Problem => new Problem('not-found', 'You have no webhook with this id.');

@Injectable()
export class WebhooksService {
  constructor(
    private readonly database: Database,
    private readonly store: GameStore,
    private readonly turns: Turns,
    private readonly fanOut: FeedFanOut,
    private readonly queue: DeliveryQueue,
    private readonly runtime: Runtime,
    private readonly settings: Settings,
  ) {}

  async create(
    caller: Caller,
    { url, types = PERSONAL_TYPES }: NewWebhook,
  ): Promise<CreatedWebhook> {
    if (!this.settings.webhookAllowPrivate && isPlainlyPrivate(new URL(url))) {
      throw Problem.inField(
        'url',
        '"url" must have a public address, unless the host sets WEBHOOK_ALLOW_PRIVATE.',
      );
    }
    const { playerId } = caller;
    const now = this.runtime.now();
    const [id, secret, createdAt] = [newId(now, this.runtime.random), newSecret(), new Date(now)];
    await this.store.serve({ by: playerId }, async ({ sql }) => {
      await requireToken(sql, caller);
      await this.claimRoom(sql, playerId);
      const position = await this.fanOut.subscribe(sql, playerId, WEBHOOK);
      await this.queue.addDestination(sql, id, WEBHOOK, caller);
      await sql.query(
        `INSERT INTO webhooks (id, player_id, url, secret, types, position, created_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7)`,
        [id, playerId, url, secret, types, position, createdAt],
      );
    });
    return { id, url, types, createdAt: createdAt.toISOString(), disabledAt: null, secret };
  }

  async list(playerId: string, { cursor, limit }: PageQuery): Promise<Page<WebhookView>> {
    const rows = await this.database.prisma.webhook.findMany({
      where: { playerId, id: { gt: readCursor(cursor, idKey) } },
      include: { destination: true },
      orderBy: { id: 'asc' },
      take: limit + 1,
    });
    return mapPage(
      pageOf(rows, limit, (row) => row.id),
      viewWebhook,
    );
  }

  async delete(playerId: string, id: string): Promise<void> {
    const { count } = await this.turns.run(playerId, [], () =>
      this.database.prisma.destination.deleteMany({
        where: { id, playerId, channel: WEBHOOK },
      }),
    );
    if (count === 0) throw unknownWebhook();
  }

  async deliveries(
    playerId: string,
    id: string,
    { cursor, limit }: PageQuery,
  ): Promise<Page<DeliveryView>> {
    const { prisma } = this.database;
    const webhook = await prisma.webhook.findFirst({ where: { id, playerId } });
    if (!webhook) throw unknownWebhook();
    const rows = await prisma.delivery.findMany({
      where: { destinationId: id, position: { lt: readCursor(cursor, integerKey) } },
      orderBy: { position: 'desc' },
      take: limit + 1,
    });
    return mapPage(
      pageOf(rows, limit, (row) => String(row.position)),
      (row) => viewDelivery(webhook, row),
    );
  }

  /** The player's account must be locked, which keeps the quota exact. */
  private async claimRoom(sql: Sql, playerId: string): Promise<void> {
    const quota = this.settings.limits.webhooks;
    const held = await sql.query('SELECT FROM webhooks WHERE player_id = $1', [playerId]);
    if (held.length >= quota) {
      throw new Problem('quota-exceeded', `You may have ${quota} webhooks. Delete one first.`);
    }
  }
}
