import { Injectable } from '@nestjs/common';
import type { Sql } from '../../platform/database/database';
import { notAModerator } from '../../platform/http/access.guard';
import { MINUTE } from '../../platform/primitives/duration';
import { GameStore } from '../../store/write/game-store';
import { GameTransaction } from '../../store/write/game-transaction';
import { type Deed, lockModeration, logDeed, READS } from './log-entries';

const READ_LOGGED_EVERY = 10 * MINUTE;

export interface Acting {
  readonly transaction: GameTransaction;
  readonly sql: Sql;
  readonly now: number;
  readonly log: (deed: Deed) => Promise<void>;
}

/** The way in for all that a moderator does, which is where it is checked and logged. */
@Injectable()
export class Moderators {
  constructor(private readonly store: GameStore) {}

  act<T>(
    by: string,
    accounts: readonly string[],
    work: (acting: Acting) => Promise<T>,
  ): Promise<T> {
    return this.store.serve({ by, accounts }, async (transaction) => {
      const {
        sql,
        context: { now },
      } = transaction;
      const { name, role } = transaction.account(by);
      // The role may have gone since the guard looked.
      if (role !== 'moderator') throw notAModerator();
      await lockModeration(sql);
      return work({ transaction, sql, now, log: (deed) => logDeed(sql, name, deed, now) });
    });
  }

  /** Paging and searching as one types would bury the log, so a like read is noted once in a while. */
  noteRead(by: string, action: (typeof READS)[number]): Promise<void> {
    return this.act(by, [], async ({ transaction, sql, now, log }) => {
      const lately = await sql.query(
        'SELECT FROM moderation_log WHERE at > $1 AND moderator = $2 AND action = $3',
        [new Date(now - READ_LOGGED_EVERY), transaction.account(by).name, action],
      );
      if (lately.length === 0) await log({ action });
    });
  }
}
