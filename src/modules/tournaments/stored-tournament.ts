import type { GameSettings } from '../../engine/events';
import type { Sql } from '../../platform/database/database';
import { Problem } from '../../platform/http/problem';
import { formatInstant } from '../../platform/primitives/duration';
import { UNRATED } from '../../store/projections/glicko';
import {
  type Contest,
  defaultRounds,
  type Entrant,
  type Format,
  type Pairing,
} from './rules/contest';

export const TOURNAMENT_STATUSES = ['open', 'running', 'finished', 'cancelled'] as const;
export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];

export interface StoredTournament {
  readonly id: string;
  readonly organiserId: string;
  readonly name: string;
  readonly description: string | null;
  readonly format: Format;
  readonly settings: GameSettings;
  readonly invite: string | null;
  readonly gamesPerPairing: number;
  readonly maxPlayers: number;
  readonly rounds: number | null;
  readonly round: number;
  readonly status: TournamentStatus;
  readonly version: number;
  readonly startsAt: Date | null;
  readonly createdAt: Date;
  readonly startedAt: Date | null;
  readonly finishedAt: Date | null;
}

export const TOURNAMENT_COLUMNS = `id, organiser_id AS "organiserId", name, description, format, settings, invite,
  games_per_pairing AS "gamesPerPairing", max_players AS "maxPlayers", rounds, round, status, version,
  starts_at AS "startsAt", created_at AS "createdAt", started_at AS "startedAt",
  finished_at AS "finishedAt"`;

export const noSuchTournament = (): Problem =>
  new Problem('not-found', 'There is no such tournament, or it is private. Check its id.');

/**
 * Locks a tournament for a change to it, its entrants or its pairings, and raises its version. Take
 * it after accounts and games.
 */
export async function lockTournament(sql: Sql, id: string): Promise<StoredTournament> {
  const [tournament] = await sql.query<StoredTournament>(
    `UPDATE tournaments SET version = version + 1 WHERE id = $1 RETURNING ${TOURNAMENT_COLUMNS}`,
    [id],
  );
  if (!tournament) throw noSuchTournament();
  return tournament;
}

/** Asks the director to look at it then, or with `null` never. */
export async function setDue(sql: Sql, id: string, at: number | null): Promise<void> {
  await sql.query('UPDATE tournaments SET due_at = $2 WHERE id = $1', [id, formatInstant(at)]);
}

export async function endTournament(
  sql: Sql,
  id: string,
  status: 'finished' | 'cancelled',
  now: number,
): Promise<void> {
  await sql.query(
    'UPDATE tournaments SET status = $2, finished_at = $3, due_at = NULL WHERE id = $1',
    [id, status, new Date(now)],
  );
}

export const loadEntrants = (sql: Sql, id: string): Promise<Entrant[]> =>
  sql.query(
    'SELECT player_id AS id, seed, withdrawn FROM entrants WHERE tournament_id = $1 ORDER BY seed',
    [id],
  );

export const contestOf = (
  { format, gamesPerPairing, rounds, round }: StoredTournament,
  entrants: readonly Entrant[],
  pairings: readonly Pairing[],
): Contest => ({ format, gamesPerPairing, rounds: rounds ?? 0, round, entrants, pairings });

/** Closes the entries and seeds the players by rating. The director pairs the first round. */
export async function startTournament(
  sql: Sql,
  tournament: StoredTournament,
  now: number,
): Promise<void> {
  const { id, format, rounds, settings } = tournament;
  const seeded = await sql.query(
    `UPDATE entrants SET seed = ranked.seed FROM (
       SELECT player_id, row_number() OVER (ORDER BY coalesce(
         (SELECT rating FROM ratings WHERE player_id = entrant.player_id AND ruleset = $2), $3) DESC, seed) AS seed
       FROM entrants entrant WHERE tournament_id = $1) ranked
     WHERE tournament_id = $1 AND entrants.player_id = ranked.player_id RETURNING entrants.seed`,
    [id, settings.ruleset, UNRATED.rating],
  );
  await sql.query(
    `UPDATE tournaments SET status = 'running', rounds = $2, started_at = $3, due_at = $3 WHERE id = $1`,
    [id, rounds ?? defaultRounds(format, seeded.length), new Date(now)],
  );
}

/** Takes a player out of a locked tournament. Once it runs, their results stay in the standings. */
export async function withdrawEntrant(
  sql: Sql,
  { id, status }: StoredTournament,
  playerId: string,
  now: number,
): Promise<void> {
  const entry = 'tournament_id = $1 AND player_id = $2';
  if (status === 'open') await sql.query(`DELETE FROM entrants WHERE ${entry}`, [id, playerId]);
  if (status !== 'running') return;
  await sql.query(`UPDATE entrants SET withdrawn = true WHERE ${entry}`, [id, playerId]);
  await setDue(sql, id, now);
}

/** Adds pairings, or replaces the games of those that exist. */
export async function savePairings(
  sql: Sql,
  id: string,
  pairings: readonly Pairing[],
): Promise<void> {
  await sql.query(
    `INSERT INTO pairings SELECT * FROM json_populate_recordset(NULL::pairings, $1)
     ON CONFLICT (tournament_id, round, board) DO UPDATE SET games = excluded.games`,
    [JSON.stringify(pairings.map((pairing) => ({ ...pairing, tournament_id: id })))],
  );
}
