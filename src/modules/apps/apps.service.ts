import { createHmac } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Settings } from '../../platform/config/settings';
import { Database, type Sql } from '../../platform/database/database';
import type { App } from '../../platform/database/generated/client';
import type { Caller } from '../../platform/http/caller';
import type { IdempotentRequest } from '../../platform/http/idempotency';
import {
  idKey,
  mapPage,
  type Page,
  pageOf,
  PageQuery,
  readCursor,
} from '../../platform/http/paging';
import { Problem } from '../../platform/http/problem';
import { sha256 } from '../../platform/primitives/random';
import { newId, newSecret } from '../../platform/runtime/runtime';
import { GameStore } from '../../store/write/game-store';
import { requireToken, TokensService } from '../players';
import { WebhooksService } from '../webhooks';
import { NewApp } from './apps.dto';

export interface AppView {
  readonly id: string;
  readonly clientId: string;
  readonly name: string;
  readonly website: string | null;
  readonly redirectUris: readonly string[];
  readonly confidential: boolean;
  readonly createdAt: string;
}

export type CreatedApp = AppView & { readonly clientSecret: string | null };

const view = ({
  id,
  name,
  website,
  redirectUris,
  secretHash,
  createdAt,
}: Omit<App, 'ownerId'>): AppView => ({
  id,
  clientId: id,
  name,
  website,
  redirectUris,
  confidential: secretHash !== null,
  createdAt: createdAt.toISOString(),
});

/** The apps that an author has registered. */
@Injectable()
export class AppsService {
  constructor(
    private readonly database: Database,
    private readonly store: GameStore,
    private readonly tokens: TokensService,
    private readonly webhooks: WebhooksService,
    private readonly settings: Settings,
  ) {}

  /** `authorization` is the request's header. From it a repeat works out the secret, which is not stored. */
  async register(
    caller: Caller,
    terms: NewApp,
    authorization: string,
    request?: IdempotentRequest,
  ): Promise<CreatedApp> {
    const { name, website = null, redirectUris = [], confidential } = terms;
    const salt = request?.key ?? newSecret();
    const secretOf = (id: string): string =>
      `fls_${createHmac('sha256', authorization)
        .update(id + salt)
        .digest('base64url')}`;

    const { app, secretHash } = await this.store.serve({ by: caller.playerId }, (transaction) =>
      transaction.once(request, async () => {
        const {
          sql,
          context: { now, random },
        } = transaction;
        await requireToken(sql, caller);
        transaction.refuseIfSuspended(caller.playerId);
        await this.refuseIfTooMany(sql, caller.playerId);
        const [id, createdAt] = [newId(now, random), new Date(now)];
        const secretHash = confidential ? sha256(secretOf(id)) : null;
        await sql.query(
          'INSERT INTO apps (id, owner_id, name, website, redirect_uris, secret_hash, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)',
          [id, caller.playerId, name, website, redirectUris, secretHash, createdAt],
        );
        return {
          app: view({ id, name, website, redirectUris, secretHash, createdAt }),
          secretHash,
        };
      }),
    );
    const secret = secretOf(app.id);
    return { ...app, clientSecret: sha256(secret) === secretHash ? secret : null };
  }

  async list(ownerId: string, { cursor, limit }: PageQuery): Promise<Page<AppView>> {
    const rows = await this.database.prisma.app.findMany({
      where: { ownerId, id: { gt: readCursor(cursor, idKey) } },
      orderBy: { id: 'asc' },
      take: limit + 1,
    });
    return mapPage(
      pageOf(rows, limit, (last) => last.id),
      view,
    );
  }

  async delete(ownerId: string, id: string): Promise<void> {
    const gone = await this.store.serve({ by: ownerId }, ({ sql }) =>
      sql.query('DELETE FROM apps WHERE id = $1 AND owner_id = $2 RETURNING id', [id, ownerId]),
    );
    if (gone.length === 0) throw new Problem('not-found', 'You have no app with this id.');
    this.tokens.revoked(id);
    await this.webhooks.dropLapsed();
  }

  private async refuseIfTooMany(sql: Sql, ownerId: string): Promise<void> {
    const quota = this.settings.limits.apps;
    if ((await sql.query('SELECT FROM apps WHERE owner_id = $1', [ownerId])).length < quota) return;
    throw new Problem('quota-exceeded', `You may have ${quota} apps. Delete one first.`);
  }
}
