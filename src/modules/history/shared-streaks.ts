import type { Sql } from '../../platform/database/database';
import type { RulesetId } from '../../rulesets/rules';
import { extendStreaks, NO_STREAKS, type Streaks } from '../../store/projections/record';
import { OUTCOMES, SEAT_SHELVES, shelfName } from '../../store/projections/shelves';

// Each shelf's finishing times, packed: for a long career that is three times quicker than rows.
const TIMES = `
  SELECT CASE WHEN public THEN (
    SELECT string_agg(timestamptz_send(finished_at), '') FROM seats
    WHERE player_id = $1 AND shelf = name AND finished_at IS NOT NULL
  ) ELSE (
    SELECT string_agg(timestamptz_send(finished_at), '') FROM seats
    WHERE player_id = $1 AND opponent_id = $2 AND shelf = name AND finished_at IS NOT NULL
  ) END AS packed
  FROM unnest($3::text[], $4::bool[]) WITH ORDINALITY AS wanted(name, public, place) ORDER BY place`;

const BYTES_PER_TIME = 8;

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
  const rows = await sql.query<{ packed: Buffer | null }>(TIMES, [
    player,
    reader,
    shelves.map(shelfName),
    shelves.map((shelf) => shelf.visibility === 'public'),
  ]);
  // Times are whole milliseconds counted in microseconds, so the last digit can carry the outcome.
  const results: number[] = [];
  rows.forEach(({ packed }, cursor) => {
    const outcome = OUTCOMES.findIndex((candidate) => candidate === shelves[cursor].outcome);
    for (let at = 0; packed && at < packed.length; at += BYTES_PER_TIME) {
      results.push(packed.readInt32BE(at) * 2 ** 32 + packed.readUInt32BE(at + 4) + outcome);
    }
  });
  return new Float64Array(results)
    .sort()
    .reduce((streaks, result) => extendStreaks(streaks, OUTCOMES[result % 10]), NO_STREAKS);
}
