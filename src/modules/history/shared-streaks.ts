import type { Sql } from '../../platform/database/database';
import type { RulesetId } from '../../rulesets/rules';
import { extendStreaks, NO_STREAKS, type Streaks } from '../../store/projections/record';
import { OUTCOMES, SEAT_SHELVES, shelfName } from '../../store/projections/shelves';

// One letter a game, oldest first: a long career is too many rows to send one by one.
const RESULTS = `
  SELECT coalesce(string_agg(left(outcome, 1), '' ORDER BY finished_at), '') AS letters
  FROM unnest($3::text[], $4::text[], $5::bool[]) AS wanted(name, outcome, public), LATERAL (
    SELECT finished_at FROM seats
    WHERE public AND player_id = $1 AND shelf = name AND finished_at IS NOT NULL
    UNION ALL
    SELECT finished_at FROM seats
    WHERE NOT public AND player_id = $1 AND opponent_id = $2 AND shelf = name AND finished_at IS NOT NULL
  ) games`;

const OUTCOME_BY_LETTER = Object.fromEntries(OUTCOMES.map((outcome) => [outcome[0], outcome]));

/**
 * A player's streaks over their public games and their private ones against the reader. It is the
 * one view that is not kept ready, since it differs for each private opponent.
 */
export async function sharedStreaks(
  sql: Sql,
  player: string,
  reader: string,
  rulesets: readonly RulesetId[],
): Promise<Streaks> {
  const shelves = SEAT_SHELVES.filter((shelf) => shelf.outcome && rulesets.includes(shelf.ruleset));
  const [{ letters }] = await sql.query<{ letters: string }>(RESULTS, [
    player,
    reader,
    shelves.map(shelfName),
    shelves.map((shelf) => shelf.outcome),
    shelves.map((shelf) => shelf.visibility === 'public'),
  ]);
  return [...letters].map((letter) => OUTCOME_BY_LETTER[letter]).reduce(extendStreaks, NO_STREAKS);
}
