import type { Sql } from '../../platform/database/sql';
import type { Role } from '../../platform/http/caller';

export async function countModerators(sql: Sql): Promise<number> {
  const [{ count }] = await sql.query<{ count: number }>(
    `SELECT count(*) FROM players WHERE role = 'moderator'`,
  );
  return count;
}

/** Needs the account's lock, and then `lockModeration`. */
export async function setRole(sql: Sql, playerId: string, role: Role): Promise<void> {
  await sql.query(
    `UPDATE players SET role = $2, was_moderator = was_moderator OR $2 = 'moderator' WHERE id = $1`,
    [playerId, role],
  );
  if (role !== 'moderator') return;
  await sql.query(`DELETE FROM invitations WHERE role = 'moderator'`);
  // Whoever made a password link for them could otherwise take over a moderator's account.
  await sql.query('DELETE FROM codes WHERE player_id = $1 AND issuer_id IS NOT NULL', [playerId]);
}
