import type { Sql } from '../../platform/database/sql';

export const CHANGES = [
  'suspend',
  'lift-suspension',
  'rename',
  'set-role',
  'password-link',
  'annul',
  'close-report',
  'invite',
  'revoke-invitation',
] as const;
export const READS = ['read-reports', 'read-invitations', 'read-members', 'read-log'] as const;

export interface NewLogEntry {
  readonly action: (typeof CHANGES)[number] | (typeof READS)[number];
  readonly player?: string | null;
  readonly gameId?: string | null;
  readonly reason?: string | null;
  readonly detail?: string | null;
}

/** Puts all moderation in one order, until the transaction ends. Take it after accounts, before games. */
export async function lockModeration(sql: Sql): Promise<void> {
  await sql.query(`SELECT pg_advisory_xact_lock('moderation_log'::regclass::oid::int, 0)`);
}

/** Needs `lockModeration`. `moderator` is a name, or `null` for the host. */
export async function addLogEntry(
  sql: Sql,
  moderator: string | null,
  entry: NewLogEntry,
  now: number,
): Promise<void> {
  await sql.query(
    `INSERT INTO moderation_log (position, moderator, action, player, game_id, reason, detail, at)
     VALUES ((SELECT coalesce(max(position), 0) + 1 FROM moderation_log), $1, $2, $3, $4, $5, $6, $7)`,
    [
      moderator,
      entry.action,
      entry.player,
      entry.gameId,
      entry.reason,
      entry.detail,
      new Date(now),
    ],
  );
}
