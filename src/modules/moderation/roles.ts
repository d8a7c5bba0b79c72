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
  // A password link must neither open a moderator's account, nor outlast its maker's role.
  const column = role === 'moderator' ? 'player_id' : 'issuer_id';
  await sql.query(`DELETE FROM codes WHERE ${column} = $1 AND issuer_id IS NOT NULL`, [playerId]);
  if (role === 'moderator') await sql.query(`DELETE FROM invitations WHERE role = 'moderator'`);
}
