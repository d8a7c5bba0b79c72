import type { Sql } from '../../platform/database/sql';
import type { AccessChange, Tables } from '../../platform/database/tables';

/** Sets a password, and ends all access that the old one gave. False if the account is deleted. */
export async function replacePassword(
  sql: Sql,
  tables: Tables,
  hash: string,
  change: AccessChange,
): Promise<boolean> {
  // In this order, a sign-in under way either fails or has its new token revoked.
  const changed = await sql.query(
    'UPDATE players SET password_hash = $2 WHERE id = $1 AND name IS NOT NULL RETURNING id',
    [change.playerId, hash],
  );
  if (changed.length > 0) await tables.endAccess(sql, change);
  return changed.length > 0;
}
