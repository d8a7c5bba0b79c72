import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, type Sql } from '../../platform/database/database';
import type { Invitation } from '../../platform/database/generated/client';
import type { Role } from '../../platform/http/caller';
import type { IdempotentRequest } from '../../platform/http/idempotency';
import { Links } from '../../platform/http/links';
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
import { newId, Runtime } from '../../platform/runtime/runtime';
import { byAge, Pruner } from '../../platform/scheduler/pruner';
import type { WriteContext } from '../../store/write/pending-write';
import { NewInvitation } from './moderation.dto';
import { Moderators } from './moderators';

const CODE_BYTES = 12;
const LIFETIME = 14 * DAY;

export interface InvitationView {
  readonly id: string;
  readonly code: string;
  readonly url: string;
  readonly uses: number;
  readonly used: number;
  readonly createdAt: string;
  readonly expiresAt: string;
}

/** A code is hexadecimal, so it survives being read aloud or retyped in capitals. */
export const newCode = (): string => randomBytes(CODE_BYTES).toString('hex');

/** Adds an invitation. `code` is as it is stored. */
export async function addInvitation(
  sql: Sql,
  { now, random }: Pick<WriteContext, 'now' | 'random'>,
  { code, role, uses = 1, expiresIn = LIFETIME }: NewInvitation & { code: string; role: Role },
): Promise<Invitation> {
  const [row] = await sql.query<Invitation>(
    `INSERT INTO invitations (id, code, role, uses, created_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6)
     RETURNING *, created_at AS "createdAt", expires_at AS "expiresAt"`,
    [newId(now, random), code, role, uses, new Date(now), new Date(now + expiresIn)],
  );
  return row;
}

/** The invitation with this code, if it can still be used. */
export async function findInvitation(
  sql: Sql,
  typed: string,
  now: number,
): Promise<{ id: string; role: Role } | undefined> {
  const code = typed.replace(/\s/g, '').toLowerCase();
  const [found] = await sql.query<{ id: string; role: Role }>(
    `SELECT id, role FROM invitations
     WHERE (code, role) IN (($1, 'player'), ($2, 'moderator')) AND used < uses AND expires_at > $3`,
    [code, sha256(code), new Date(now)],
  );
  return found;
}

@Injectable()
export class InvitationsService {
  constructor(
    private readonly database: Database,
    private readonly moderators: Moderators,
    private readonly links: Links,
    private readonly runtime: Runtime,
    pruner: Pruner,
  ) {
    pruner.register(byAge('invitations', 'expires_at', DAY));
  }

  create(by: string, terms: NewInvitation, request?: IdempotentRequest): Promise<InvitationView> {
    return this.moderators.act(by, [], ({ transaction, sql, log }) =>
      transaction.once(request, async () => {
        const row = await addInvitation(sql, transaction.context, {
          ...terms,
          code: newCode(),
          role: 'player',
        });
        await log({ action: 'invite', detail: row.id });
        return this.view(row);
      }),
    );
  }

  async list(by: string, { cursor, limit }: PageQuery): Promise<Page<InvitationView>> {
    const before = readCursor(cursor, idKey);
    await this.moderators.noteRead(by, 'read-invitations');
    const { invitation } = this.database.prisma;
    const rows = await invitation.findMany({
      where: {
        id: { lt: before },
        role: 'player',
        used: { lt: invitation.fields.uses },
        expiresAt: { gt: new Date(this.runtime.now()) },
      },
      orderBy: { id: 'desc' },
      take: limit + 1,
    });
    return mapPage(
      pageOf(rows, limit, (last) => last.id),
      (row) => this.view(row),
    );
  }

  revoke(by: string, id: string): Promise<void> {
    return this.moderators.act(by, [], async ({ sql, log }) => {
      const gone = await sql.query('DELETE FROM invitations WHERE id = $1 RETURNING id', [id]);
      if (gone.length === 0) throw new Problem('not-found', 'There is no invitation with this id.');
      await log({ action: 'revoke-invitation', detail: id });
    });
  }

  private view({ id, code, uses, used, createdAt, expiresAt }: Invitation): InvitationView {
    const url = this.links.page(`sign-up?invitation=${code}`);
    return {
      id,
      code,
      url,
      uses,
      used,
      createdAt: createdAt.toISOString(),
      expiresAt: expiresAt.toISOString(),
    };
  }
}
