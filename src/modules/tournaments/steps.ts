import type { Game } from '../../engine/game';
import type { Sql } from '../../platform/database/database';
import { loadGames } from '../../store/log/load';
import type { Person } from '../../store/log/stored-game';
import { GameTransaction } from '../../store/write/game-transaction';
import { type Boards, type Contest, hasWithdrawn, type Pairing } from './rules/contest';
import { gamesOwed } from './rules/rounds';
import { standingsOf } from './rules/standings';
import { savePairings, type StoredTournament } from './stored-tournament';

// What the director writes. Each needs the tournament to be locked.

export async function saveRound(
  sql: Sql,
  id: string,
  round: number,
  boards: Boards,
): Promise<void> {
  const rows = boards.flatMap((players, board) =>
    players.length > 0 ? { round, board, players, games: [] } : [],
  );
  await savePairings(sql, id, rows);
  await sql.query('UPDATE tournaments SET round = $2 WHERE id = $1', [id, round]);
}

/** Its players' accounts must be locked too. One who has left since the round was paired forfeits. */
export async function startGames(
  transaction: GameTransaction,
  { id, settings }: StoredTournament,
  contest: Contest,
  pairing: Pairing,
): Promise<Pairing> {
  const present = pairing.players.map((player) => Number(!hasWithdrawn(contest, player)));
  const games = [...pairing.games];
  for (let owed = gamesOwed(contest, pairing); owed > 0; owed--) {
    if (present.includes(0)) {
      games.push({ id: null, points: present });
    } else {
      const seats = games.length % 2 === 0 ? pairing.players : pairing.players.toReversed();
      const { game } = await transaction.start(settings, seats, { tournamentId: id });
      games.push({ id: game.id, points: null });
    }
  }
  return { ...pairing, games };
}

export async function saveStandings(sql: Sql, id: string, contest: Contest): Promise<void> {
  const rows = standingsOf(contest).map(
    ({ id: player_id, sonnebornBerger: sonneborn_berger, ...row }) => ({
      ...row,
      tournament_id: id,
      player_id,
      sonneborn_berger,
      seed: 0,
      withdrawn: false,
    }),
  );
  const columns = (table: string): string =>
    ['rank', 'points', 'wins', 'buchholz', 'sonneborn_berger']
      .map((column) => table + column)
      .join();
  // Only ever an update. As an upsert it goes by the key, where a join might be planned as a scan.
  await sql.query(
    `INSERT INTO entrants SELECT * FROM json_populate_recordset(NULL::entrants, $1)
     ON CONFLICT (tournament_id, player_id) DO UPDATE SET (${columns('')}) = (${columns('excluded.')})
     WHERE (${columns('entrants.')}) <> (${columns('excluded.')})`,
    [JSON.stringify(rows)],
  );
}

/** Each player with their last game. One who never had a game is left out. */
export async function lastGamesOf(
  sql: Sql,
  { pairings }: Contest,
): Promise<{ person: Person; game: Game }[]> {
  const last = new Map<string, string>();
  for (const { players, games } of pairings) {
    const id = games.findLast((game) => game.id !== null)?.id;
    if (id) for (const player of players) last.set(player, id);
  }
  const ids = [...new Set(last.values())];
  const found = [];
  while (ids.length > 0) found.push(...(await loadGames(sql, ids.splice(0, 50))));
  return found.flatMap(({ game, people }) =>
    people.filter((person) => last.get(person.id) === game.id).map((person) => ({ person, game })),
  );
}
