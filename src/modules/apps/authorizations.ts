import { Injectable } from '@nestjs/common';
import { Database, type Sql } from '../../platform/database/database';
import type { App } from '../../platform/database/generated/client';
import {
  idKey,
  mapPage,
  type Page,
  pageOf,
  PageQuery,
  readCursor,
} from '../../platform/http/paging';
import { Problem } from '../../platform/http/problem';
import { DAY } from '../../platform/primitives/duration';
import { sha256 } from '../../platform/primitives/random';
import { firstIdAt, newId, Runtime } from '../../platform/runtime/runtime';
import { GameStore } from '../../store/write/game-store';
import { type IssuedToken, TokensService } from '../players';
import { AppFeeds } from './app-feeds';
import { APP_SCOPES, type AppScope, OAuthError } from './oauth/protocol';

export const TOKEN_LIFETIME = 365 * DAY;
/** An app that asks again and again pushes out its oldest tokens, and so fills no table. */
const TOKENS_KEPT = 10;

export interface AppSummary {
  readonly clientId: string;
  readonly name: string;
  readonly website: string | null;
  readonly owner: string | null;
}

export interface AuthorizationView extends AppSummary {
  readonly scopes: readonly AppScope[];
  readonly createdAt: string;
  readonly expiresAt: string;
}

export const APP_SUMMARY = `apps.id AS "clientId", apps.name, website, (SELECT name FROM players WHERE id = owner_id) AS owner`;

const OF_PLAYER = 'player_id = $1 AND app_id = $2 AND authorization_id IS NOT NULL';

const LIST = `
  SELECT ${APP_SUMMARY}, bool_or('play' = ANY(scopes)) AS plays, min(tokens.created_at) AS since, max(expires_at) AS until
  FROM tokens JOIN apps ON apps.id = app_id
  WHERE player_id = $1 AND authorization_id IS NOT NULL AND expires_at > $2 AND app_id > $3
  GROUP BY apps.id ORDER BY apps.id LIMIT $4`;

/** An authorization is no more than the live tokens that one app holds for one player. */
@Injectable()
export class Authorizations {
  constructor(
    private readonly database: Database,
    private readonly store: GameStore,
    private readonly tokens: TokensService,
    private readonly feeds: AppFeeds,
    private readonly runtime: Runtime,
  ) {}

  /** The player's account must be locked. */
  async issue(
    sql: Sql,
    app: App,
    playerId: string,
    scopes: readonly AppScope[],
  ): Promise<IssuedToken> {
    const now = this.runtime.now();
    const [earlier] = await sql.query<{ id: string; feedFrom: number | null }>(
      `SELECT authorization_id AS id, feed_from AS "feedFrom" FROM tokens WHERE ${OF_PLAYER} AND expires_at > $3 LIMIT 1`,
      [playerId, app.id, new Date(now)],
    );
    await dropOldest(sql, OF_PLAYER, playerId, app);
    return this.tokens.add(sql, playerId, {
      label: app.name,
      scopes,
      expiresIn: TOKEN_LIFETIME,
      appId: app.id,
      authorizationId: earlier?.id ?? newId(now, this.runtime.random),
      feedFrom:
        earlier?.feedFrom ?? (app.secretHash ? await this.feeds.follow(sql, playerId) : undefined),
    });
  }

  /** The token with which an app reads its own feed. */
  async issueOwn(app: App): Promise<IssuedToken> {
    const { ownerId, secretHash } = app;
    if (!ownerId || !secretHash)
      throw new OAuthError(
        'unauthorized_client',
        'Only a confidential app has a token of its own.',
      );
    return this.store.serve({ by: ownerId }, async ({ sql }) => {
      await dropOldest(
        sql,
        'player_id = $1 AND app_id = $2 AND authorization_id IS NULL',
        ownerId,
        app,
      );
      return this.tokens.add(sql, ownerId, {
        scopes: ['app'],
        expiresIn: TOKEN_LIFETIME,
        appId: app.id,
      });
    });
  }

  async list(playerId: string, { cursor, limit }: PageQuery): Promise<Page<AuthorizationView>> {
    const rows = await this.database.query<
      AppSummary & { plays: boolean; since: Date; until: Date }
    >(LIST, [
      playerId,
      new Date(this.runtime.now()),
      readCursor(cursor, idKey) ?? firstIdAt(0),
      limit + 1,
    ]);
    return mapPage(
      pageOf(rows, limit, (last) => last.clientId),
      ({ plays, since, until, ...app }) => ({
        ...app,
        scopes: plays ? APP_SCOPES : ['read'],
        createdAt: since.toISOString(),
        expiresAt: until.toISOString(),
      }),
    );
  }

  async revoke(playerId: string, appId: string): Promise<void> {
    const ended = await this.store.serve({ by: playerId }, async ({ sql }) => [
      ...(await sql.query(
        'DELETE FROM grants WHERE player_id = $1 AND app_id = $2 AND approved AND token_id IS NULL RETURNING id',
        [playerId, appId],
      )),
      ...(await sql.query(`DELETE FROM tokens WHERE ${OF_PLAYER} RETURNING id`, [playerId, appId])),
    ]);
    if (ended.length === 0) throw new Problem('not-found', 'You have let in no app with this id.');
    this.tokens.revoked(playerId);
  }

  /** RFC 7009. Nothing tells an app of a token that is unknown or another's. */
  async revokeToken(app: App, token: string): Promise<void> {
    const [ended] = await this.database.query<{ player_id: string }>(
      'DELETE FROM tokens WHERE secret_hash = $1 AND app_id = $2 RETURNING player_id',
      [sha256(token), app.id],
    );
    if (ended) this.tokens.revoked(ended.player_id);
  }
}

async function dropOldest(sql: Sql, among: string, playerId: string, app: App): Promise<void> {
  await sql.query(
    `DELETE FROM tokens WHERE id = ANY(ARRAY(
       SELECT id FROM tokens WHERE ${among} ORDER BY id DESC OFFSET ${TOKENS_KEPT - 1}))`,
    [playerId, app.id],
  );
}
