import { Injectable } from '@nestjs/common';
import type { Sql } from '../../platform/database/database';
import { notAModerator } from '../../platform/http/access.guard';
import { MINUTE } from '../../platform/primitives/duration';
import { GameStore } from '../../store/write/game-store';
import { GameTransaction } from '../../store/write/game-transaction';
import { type NewLogEntry, lockModeration, addLogEntry, READS } from './log-entries';

const READ_LOGGED_EVERY = 10 * MINUTE;

export interface ModerationContext {
  readonly transaction: GameTransaction;
  readonly sql: Sql;
  readonly now: number;
  readonly log: (entry: NewLogEntry) => Promise<void>;
}

/** Runs each of a moderator's actions in a transaction that has checked their role and can log it. */
@Injectable()
export class Moderators {
  constructor(private readonly store: GameStore) {}

  act<T>(
    by: string,
    accounts: readonly string[],
    work: (context: ModerationContext) => Promise<T>,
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
      return work({ transaction, sql, now, log: (entry) => addLogEntry(sql, name, entry, now) });
    });
  }

  /** Paging and searching would bury the log, so a moderator's reads of one list are logged only now and then. */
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
