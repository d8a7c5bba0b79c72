import { Injectable } from '@nestjs/common';
import { Settings } from '../../platform/config/settings';
import { Database } from '../../platform/database/database';
import type { Caller } from '../../platform/http/caller';
import {
  idKey,
  mapPage,
  type Page,
  pageOf,
  type PageQuery,
  readCursor,
} from '../../platform/http/paging';
import { Problem } from '../../platform/http/problem';
import { isPlainlyPrivate } from '../../platform/outbound/address';
import { DeliveryQueue } from '../../platform/outbound/delivery-queue';
import { newId, Runtime } from '../../platform/runtime/runtime';
import { GameStore } from '../../store/write/game-store';
import { NoticeQueue } from '../notices';
import { requireToken } from '../players';
import { TOKEN_IS_LIVE } from './push-channel';
import type { NewPushSubscription } from './push.dto';

export interface SubscriptionView {
  readonly id: string;
  readonly label: string | null;
  readonly createdAt: string;
  readonly current: boolean;
}

interface Row {
  readonly id: string;
  readonly token_id: string;
  readonly endpoint: string;
  readonly label: string | null;
  readonly created_at: Date;
}

const view = (row: Row, { tokenId }: Caller): SubscriptionView => ({
  id: row.id,
  label: row.label,
  createdAt: row.created_at.toISOString(),
  current: row.token_id === tokenId,
});

/** The token to whose own subscriptions the caller is confined, if any. */
const confinedTo = ({ scopes, tokenId }: Caller): string | null =>
  scopes.includes('account') ? null : tokenId;

const LIVE = `SELECT * FROM push_subscriptions WHERE player_id = $1 AND ${TOKEN_IS_LIVE}`;

@Injectable()
export class SubscriptionsService {
  constructor(
    private readonly database: Database,
    private readonly store: GameStore,
    private readonly notices: NoticeQueue,
    private readonly queue: DeliveryQueue,
    private readonly settings: Settings,
    private readonly runtime: Runtime,
  ) {}

  /** An endpoint that the player has already is the same subscription, so a repeat adds nothing. */
  async add(
    caller: Caller,
    { endpoint, keys, label }: NewPushSubscription,
  ): Promise<SubscriptionView> {
    const url = new URL(endpoint);
    if (
      !this.settings.webhookAllowPrivate &&
      (url.protocol !== 'https:' || isPlainlyPrivate(url))
    ) {
      throw Problem.inField(
        'endpoint',
        '"endpoint" must be a public https:// address, unless the host sets WEBHOOK_ALLOW_PRIVATE.',
      );
    }
    const { playerId, tokenId } = caller;
    return this.store.serve({ by: playerId }, async ({ sql, context: { now, random } }) => {
      await requireToken(sql, caller);
      const held = await sql.query<Row>(LIVE, [playerId, new Date(now)]);
      const same = held.find((row) => row.endpoint === endpoint);
      const quota = this.settings.limits.pushSubscriptions;
      if (!same && held.length >= quota) {
        throw new Problem(
          'quota-exceeded',
          `You may have pushes on ${quota} devices. Remove one first.`,
        );
      }
      const id = same?.id ?? newId(now, random);
      await this.notices.subscribe(sql, playerId);
      await this.queue.addDestination(sql, id, 'push', caller);
      const [row] = await sql.query<Row>(
        `INSERT INTO push_subscriptions AS old (id, player_id, token_id, endpoint, p256dh, auth, label, created_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
         ON CONFLICT (id) DO UPDATE SET token_id = $3, p256dh = $5, auth = $6, label = coalesce($7, old.label)
         RETURNING *`,
        [id, playerId, tokenId, endpoint, keys.p256dh, keys.auth, label, new Date(now)],
      );
      return view(row, caller);
    });
  }

  async list(caller: Caller, { cursor, limit }: PageQuery): Promise<Page<SubscriptionView>> {
    const rows = await this.database.query<Row>(
      `${LIVE} AND token_id = coalesce($3, token_id) AND ($4::uuid IS NULL OR id > $4) ORDER BY id LIMIT $5`,
      [
        caller.playerId,
        new Date(this.runtime.now()),
        confinedTo(caller),
        readCursor(cursor, idKey),
        limit + 1,
      ],
    );
    return mapPage(
      pageOf(rows, limit, (row) => row.id),
      (row) => view(row, caller),
    );
  }

  async remove(caller: Caller, id: string): Promise<void> {
    const removed = await this.database.query(
      `DELETE FROM push_subscriptions WHERE id = $1 AND player_id = $2 AND token_id = coalesce($3, token_id)
       RETURNING id`,
      [id, caller.playerId, confinedTo(caller)],
    );
    if (removed.length === 0)
      throw new Problem('not-found', 'You have no push subscription with this id.');
  }
}
