import { Injectable } from '@nestjs/common';
import { Settings } from '../../platform/config/settings';
import { Database, type Sql } from '../../platform/database/database';
import type { Role } from '../../platform/http/caller';
import { Problem } from '../../platform/http/problem';
import { Runtime } from '../../platform/runtime/runtime';
import { AccountsService, type Gate } from '../players';
import { FirstModerator } from './first-moderator';
import { findInvitation } from './invitations.service';

/** Lets in those who have an invitation, and on an open server anyone. */
@Injectable()
export class InvitationGate implements Gate {
  constructor(
    private readonly database: Database,
    private readonly firstModerator: FirstModerator,
    private readonly settings: Settings,
    private readonly runtime: Runtime,
    accounts: AccountsService,
  ) {
    accounts.gate = this;
  }

  async check(code: string | undefined): Promise<void> {
    if (code?.trim()) await this.find(this.database, code);
    else if (this.settings.registration === 'invite') {
      throw new Problem(
        'forbidden',
        'Signing up here needs an "invitation". Ask a moderator for one.',
      );
    }
  }

  async admit(sql: Sql, playerId: string, code: string | undefined): Promise<Role> {
    if (!code?.trim()) return 'player';
    const { id, role } = await this.find(sql, code);
    if (role === 'moderator') await this.firstModerator.appoint(sql, playerId, code);
    else {
      const text =
        'UPDATE invitations SET used = used + 1 WHERE id = $1 AND used < uses RETURNING id';
      if ((await sql.query(text, [id])).length === 0) throw this.unusable();
    }
    return role;
  }

  private async find(sql: Sql, code: string): Promise<{ id: string; role: Role }> {
    const found = await findInvitation(sql, code, this.runtime.now());
    if (!found) throw this.unusable();
    return found;
  }

  private unusable(): Problem {
    const advice =
      this.settings.registration === 'open' ? 'sign up without it' : 'ask for a new one';
    return new Problem(
      'forbidden',
      `This invitation is unknown, used or expired. Sign in if you have used it, or else ${advice}.`,
    );
  }
}
