import type { Sql } from '../../platform/database/sql';
import type { Role } from '../../platform/http/caller';
import { Problem } from '../../platform/http/problem';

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

/** A moderator judges a case to which they are a party only if every other moderator is one too. */
export async function refuseOwnCase(
  sql: Sql,
  by: string,
  parties: readonly string[],
): Promise<void> {
  if (!parties.includes(by)) return;
  const text = `SELECT FROM players WHERE role = 'moderator' AND id <> ALL($1::uuid[]) LIMIT 1`;
  if ((await sql.query(text, [parties])).length === 0) return;
  throw new Problem(
    'forbidden',
    'You cannot judge your own case while there is another moderator.',
  );
}
