import { Injectable } from '@nestjs/common';
import { Database, type Sql } from '../../platform/database/database';
import { Links } from '../../platform/http/links';
import { Problem } from '../../platform/http/problem';
import { sha256 } from '../../platform/primitives/random';
import { Runtime } from '../../platform/runtime/runtime';
import { GameStore } from '../../store/write/game-store';
import { TokensService } from '../players';
import { addInvitation, findInvitation, newCode } from './invitations.service';
import { lockModeration, addLogEntry } from './log-entries';
import { countModerators, setRole } from './roles';

const spent = (): Problem =>
  new Problem(
    'forbidden',
    'This link is unknown or expired, or the server has its moderator already.',
  );

/** Lets whoever reads the server's output become its moderator, while it has none. */
@Injectable()
export class FirstModerator {
  constructor(
    private readonly database: Database,
    private readonly store: GameStore,
    private readonly tokens: TokensService,
    private readonly links: Links,
    private readonly runtime: Runtime,
  ) {}

  /** A new link, or `null` if there is a moderator. Earlier ones stay good: other nodes printed them. */
  link(): Promise<string | null> {
    return this.database.transaction(async (sql) => {
      await lockModeration(sql);
      if ((await countModerators(sql)) > 0) return null;
      const code = newCode();
      const { now, random } = this.runtime;
      await addInvitation(sql, { now: now(), random }, { code: sha256(code), role: 'moderator' });
      return this.links.page(`first-moderator?code=${code}`);
    });
  }

  async claim(by: string, code: string): Promise<void> {
    await this.store.serve({ by }, async (transaction) => {
      // A repeat, whose first reply was lost.
      if (transaction.account(by).role === 'moderator') return;
      transaction.refuseIfSuspended(by);
      await this.appoint(transaction.sql, by, code);
    });
    this.tokens.revoked(by);
  }

  async appoint(sql: Sql, playerId: string, code: string): Promise<void> {
    const now = this.runtime.now();
    await lockModeration(sql);
    if ((await findInvitation(sql, code, now))?.role !== 'moderator') throw spent();
    await setRole(sql, playerId, 'moderator');
    const [{ name }] = await sql.query<{ name: string }>('SELECT name FROM players WHERE id = $1', [
      playerId,
    ]);
    await addLogEntry(sql, null, { action: 'set-role', player: name, detail: 'moderator' }, now);
  }
}
