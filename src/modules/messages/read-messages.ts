import type { Sql } from '../../platform/database/database';

/** The latest message of each of these games that has any, by the game's id. */
export async function lastMessages(
  sql: Sql,
  gameIds: readonly string[],
): Promise<Map<string, { by: string; text: string }>> {
  if (gameIds.length === 0) return new Map();
  const rows = await sql.query<{ game: string; by: string; text: string }>(
    `SELECT game, last.* FROM unnest($1::uuid[]) game, LATERAL (
       SELECT player_id AS by, text FROM messages WHERE game_id = game ORDER BY id DESC LIMIT 1) last`,
    [gameIds],
  );
  return new Map(rows.map((row) => [row.game, row]));
}

export async function allMessages(
  sql: Sql,
  gameId: string,
): Promise<{ by: string; text: string; at: Date }[]> {
  return sql.query(
    'SELECT player_id AS by, text, at FROM messages WHERE game_id = $1 ORDER BY id',
    [gameId],
  );
}
