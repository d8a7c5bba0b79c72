import { Injectable } from '@nestjs/common';
import { Settings } from '../../platform/config/settings';
import { Database } from '../../platform/database/database';
import type { Prisma } from '../../platform/database/generated/client';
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
import { isPlainlyPrivate } from '../../platform/outbound/address';
import { newId, Runtime } from '../../platform/runtime/runtime';
import { FEED_TYPES } from '../../store/feed/feed-items';
import { newSecret } from './signature';
import {
  type CreatedWebhook,
  type DeliveryView,
  viewDelivery,
  viewWebhook,
  type WebhookView,
} from './views';
import type { NewWebhook } from './webhooks.dto';

const DEFAULT_TYPES = FEED_TYPES.filter((type) => type !== 'game-updated');

const unknownWebhook = (): Problem => new Problem('not-found', 'You have no webhook with this id.');

@Injectable()
export class WebhooksService {
  constructor(
    private readonly database: Database,
    private readonly runtime: Runtime,
    private readonly settings: Settings,
  ) {}

  async create(
    playerId: string,
    { url, types = DEFAULT_TYPES }: NewWebhook,
  ): Promise<CreatedWebhook> {
    if (!this.settings.webhookAllowPrivate && isPlainlyPrivate(new URL(url))) {
      throw Problem.inField(
        'url',
        '"url" must have a public address, unless the host sets WEBHOOK_ALLOW_PRIVATE.',
      );
    }
    const now = new Date(this.runtime.now());
    const webhook = await this.database.prisma.$transaction(async (prisma) => {
      await this.claimRoom(prisma, playerId);
      // This locks the feed: an item is either at or before `position`, or finds the feed hooked.
      const [{ position }] = await prisma.$queryRaw<{ position: bigint }[]>`
        INSERT INTO feeds (player_id, position, hooked) VALUES (${playerId}::uuid, 0, true)
        ON CONFLICT (player_id) DO UPDATE SET hooked = true RETURNING position`;
      const id = newId(+now, this.runtime.random);
      return prisma.webhook.create({
        data: {
          id,
          playerId,
          url,
          types,
          secret: newSecret(),
          position,
          leasedUntil: now,
          createdAt: now,
        },
      });
    });
    return { ...viewWebhook(webhook), secret: webhook.secret };
  }

  async list(playerId: string, { cursor, limit }: PageQuery): Promise<Page<WebhookView>> {
    const rows = await this.database.prisma.webhook.findMany({
      where: { playerId, id: { gt: readCursor(cursor, idKey) } },
      orderBy: { id: 'asc' },
      take: limit + 1,
    });
    return mapPage(
      pageOf(rows, limit, (row) => row.id),
      viewWebhook,
    );
  }

  async delete(playerId: string, id: string): Promise<void> {
    const { count } = await this.database.prisma.webhook.deleteMany({ where: { id, playerId } });
    if (count === 0) throw unknownWebhook();
  }

  async deliveries(
    playerId: string,
    id: string,
    { cursor, limit }: PageQuery,
  ): Promise<Page<DeliveryView>> {
    const { prisma } = this.database;
    if ((await prisma.webhook.count({ where: { id, playerId } })) === 0) throw unknownWebhook();
    const rows = await prisma.delivery.findMany({
      where: { webhookId: id, position: { lt: readCursor(cursor, integerKey) } },
      orderBy: { position: 'desc' },
      take: limit + 1,
    });
    return mapPage(
      pageOf(rows, limit, (row) => String(row.position)),
      viewDelivery,
    );
  }

  /** Locks the player's row, which keeps the quota exact and the account from being deleted. */
  private async claimRoom(prisma: Prisma.TransactionClient, playerId: string): Promise<void> {
    const accounts = await prisma.$queryRaw<unknown[]>`
      SELECT id FROM players WHERE id = ${playerId}::uuid AND name IS NOT NULL FOR NO KEY UPDATE`;
    if (accounts.length === 0)
      throw new Problem('unauthenticated', 'This account has been deleted.');
    const quota = this.settings.limits.webhooks;
    if ((await prisma.webhook.count({ where: { playerId } })) >= quota) {
      throw new Problem('quota-exceeded', `You may have ${quota} webhooks. Delete one first.`);
    }
  }
}
