import { Injectable } from '@nestjs/common';
import { Database, type Sql } from '../../platform/database/database';
import type { Caller } from '../../platform/http/caller';
import type { IdempotentRequest } from '../../platform/http/idempotency';
import { Links } from '../../platform/http/links';
import { Problem } from '../../platform/http/problem';
import { Rates } from '../../platform/limits/rates';
import { MINUTE } from '../../platform/primitives/duration';
import { sha256 } from '../../platform/primitives/random';
import { newSecret, Runtime } from '../../platform/runtime/runtime';
import { GameStore } from '../../store/write/game-store';
import { requireToken } from '../players';
import { APP_SUMMARY, type AppSummary } from './authorizations';
import type { AppScope } from './oauth/protocol';
import { withParameters } from './oauth/redirect-uris';
import { tidyCode } from './oauth/user-code';

const CODE_LIFETIME = 5 * MINUTE;

export interface ConsentView {
  readonly app: AppSummary;
  readonly scopes: readonly AppScope[];
  readonly redirectUri: string | null;
  readonly expiresAt: string;
}

export interface ConsentOutcome {
  readonly redirect: string | null;
}

type Row = AppSummary &
  Pick<ConsentView, 'scopes' | 'redirectUri'> & {
    id: string;
    state: string | null;
    expiresAt: Date;
  };

const UNANSWERED = `
  SELECT ${APP_SUMMARY}, grants.id, scopes, redirect_uri AS "redirectUri", state, expires_at AS "expiresAt"
  FROM grants JOIN apps ON apps.id = app_id
  WHERE request_hash = $1 AND approved IS NULL AND expires_at > $2 FOR UPDATE OF grants`;

/** The player's side of letting an app in. */
@Injectable()
export class Consents {
  constructor(
    private readonly database: Database,
    private readonly store: GameStore,
    private readonly rates: Rates,
    private readonly links: Links,
    private readonly runtime: Runtime,
  ) {}

  async read(code: string, playerId: string, address: string): Promise<ConsentView> {
    const { clientId, name, website, owner, scopes, redirectUri, expiresAt } = await this.find(
      this.database,
      code,
      [playerId, address],
    );
    return {
      app: { clientId, name, website, owner },
      scopes,
      redirectUri,
      expiresAt: expiresAt.toISOString(),
    };
  }

  answer(
    code: string,
    approved: boolean,
    caller: Caller,
    address: string,
    request?: IdempotentRequest,
  ): Promise<ConsentOutcome> {
    return this.store.serve({ by: caller.playerId }, (transaction) =>
      transaction.once(request, async () => {
        const { sql, context } = transaction;
        await requireToken(sql, caller);
        const { id, redirectUri, state } = await this.find(sql, code, [caller.playerId, address]);
        await sql.query('UPDATE grants SET player_id = $2, approved = $3 WHERE id = $1', [
          id,
          caller.playerId,
          approved,
        ]);
        if (redirectUri === null) return { redirect: null };
        const common = { state, iss: this.links.base };
        if (!approved)
          return { redirect: withParameters(redirectUri, { error: 'access_denied', ...common }) };

        const secret = newSecret();
        await sql.query('UPDATE grants SET code_hash = $2, expires_at = $3 WHERE id = $1', [
          id,
          sha256(secret),
          new Date(context.now + CODE_LIFETIME),
        ]);
        return { redirect: withParameters(redirectUri, { code: secret, ...common }) };
      }),
    );
  }

  /** A device's code is short, so each try counts against the guesser until it proves right. */
  private async find(sql: Sql, code: string, guessers: readonly string[]): Promise<Row> {
    const { wrongCodes } = this.rates;
    for (const guesser of guessers) wrongCodes.check(guesser);
    for (const guesser of guessers) wrongCodes.take(guesser);
    const [row] = await sql.query<Row>(UNANSWERED, [
      sha256(tidyCode(code)),
      new Date(this.runtime.now()),
    ]);
    if (!row)
      throw new Problem(
        'not-found',
        'This code is unknown, answered or expired. Start again from the app.',
      );
    for (const guesser of guessers) wrongCodes.giveBack(guesser);
    return row;
  }
}
