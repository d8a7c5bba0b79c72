import type { Sql } from '../../platform/database/database';
import type { RulesetId } from '../../rulesets/rules';
import type { Shift } from './rules';

/** Holds a ladder still until the transaction ends. Take it after accounts and games. */
export async function lockLadder(sql: Sql, ruleset: RulesetId): Promise<void> {
  await sql.query(
    `SELECT pg_advisory_xact_lock('ladder_places'::regclass::oid::int, hashtext($1))`,
    [ruleset],
  );
}

export async function positionOf(
  sql: Sql,
  ruleset: RulesetId,
  playerId: string,
): Promise<number | null> {
  const [place] = await sql.query<{ position: number }>(
    'SELECT position FROM ladder_places WHERE player_id = $1 AND ruleset = $2',
    [playerId, ruleset],
  );
  return place?.position ?? null;
}

export async function sizeOf(sql: Sql, ruleset: RulesetId): Promise<number> {
  const [{ size }] = await sql.query<{ size: number }>(
    'SELECT coalesce(max(position), 0) AS size FROM ladder_places WHERE ruleset = $1',
    [ruleset],
  );
  return size;
}

export async function shift(sql: Sql, ruleset: RulesetId, { from, to }: Shift): Promise<void> {
  if (to === null) {
    await sql.query(
      `WITH gone AS (DELETE FROM ladder_places WHERE ruleset = $1 AND position = $2)
       UPDATE ladder_places SET position = position - 1 WHERE ruleset = $1 AND position > $2`,
      [ruleset, from],
    );
  } else {
    await sql.query(
      `UPDATE ladder_places SET position = CASE WHEN position = $2 THEN $3 ELSE position + 1 END
       WHERE ruleset = $1 AND position BETWEEN $3 AND $2`,
      [ruleset, from, to],
    );
  }
}

/** The ids of a player's games on a ladder whose results have not been applied, oldest first. */
export async function unsettledGames(
  sql: Sql,
  ruleset: RulesetId,
  playerId: string,
): Promise<string[]> {
  const rows = await sql.query<{ game_id: string }>(
    `SELECT game_id FROM ladder_games
     WHERE (challenger_id = $2 OR defender_id = $2) AND ruleset = $1 AND settled_at IS NULL ORDER BY game_id`,
    [ruleset, playerId],
  );
  return rows.map((row) => row.game_id);
}
