import type { Sql } from '../../platform/database/database';
import { refuseIfFull } from '../../platform/limits/rate';
import { DAY } from '../../platform/primitives/duration';

/**
 * Counts a vacation's beginning against the day's quota, or throws. Each one writes to all the
 * player's games, so the count is stored and holds across nodes. The account must be locked.
 */
export async function countVacation(
  sql: Sql,
  playerId: string,
  quota: number,
  now: number,
): Promise<void> {
  // A day that starts in the future was opened by a wrong clock, and is forgotten like an old one.
  const [{ used, since } = { used: 0, since: new Date(now) }] = await sql.query<{
    used: number;
    since: Date;
  }>(
    `SELECT vacations_begun AS used, vacations_since AS since FROM players
     WHERE id = $1 AND vacations_since > $2 AND vacations_since < $3`,
    [playerId, new Date(now - DAY), new Date(now + DAY)],
  );
  const policy = { name: 'vacations', quota, period: DAY, wording: 'vacations a day per player' };
  refuseIfFull(policy, { used, endsAt: +since + DAY }, now);
  await sql.query('UPDATE players SET vacations_begun = $2, vacations_since = $3 WHERE id = $1', [
    playerId,
    used + 1,
    since,
  ]);
}
