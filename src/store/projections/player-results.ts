import type { Game } from '../../engine/game';
import { type Sql, uuids } from '../../platform/database/sql';
import { bySeat, otherSeat, type Pair, SEATS } from '../../rulesets/kit/rules/seat';
import type { RatingChange, StoredGame } from '../log/stored-game';
import { afterPeriod, type Glicko, isEstablished, UNRATED } from './glicko';
import { OutcomeBlocks } from './outcome-blocks';
import { gamesIn, NO_RECORD, type PlayerRecord, withGame } from './record';
import { type Outcome, outcomeFor } from './shelves';

/** What each rated game did to its players' ratings, by game id. */
export type RatingChanges = ReadonlyMap<string, Pair<RatingChange>>;

interface RecordRow {
  readonly player_id: string;
  readonly opponent_id: string;
  readonly data: PlayerRecord;
}

interface RatingRow extends Glicko {
  readonly player_id: string;
  readonly ruleset: string;
  readonly games: number;
  readonly established: boolean;
}

interface RefundRow extends Glicko {
  readonly player_id: string;
  readonly game_id: string;
  readonly ruleset: string;
  readonly at: Date;
}

const SCORES: Readonly<Record<Outcome, number>> = { win: 1, draw: 0.5, loss: 0 };

// A player's overall record is the lock on all their records and ratings.
const LOCK = {
  name: 'lock-results',
  text: `
    INSERT INTO records SELECT id, id, $2 FROM unnest(${uuids('$1')}) id ORDER BY id
    ON CONFLICT (player_id, opponent_id) DO UPDATE SET data = records.data WHERE false`,
};

const READ_RECORDS = {
  name: 'read-records',
  text: `
    SELECT record.* FROM unnest(${uuids('$1')}, ${uuids('$2')}) wanted(player, opponent), LATERAL (
      SELECT * FROM records WHERE player_id = player AND opponent_id = opponent LIMIT 1) record`,
};

const SAVE = `
  WITH saved_records AS (
    INSERT INTO records SELECT * FROM json_populate_recordset(NULL::records, $1)
    ON CONFLICT (player_id, opponent_id) DO UPDATE SET data = excluded.data
  ), saved_refunds AS (
    INSERT INTO refunds SELECT * FROM json_populate_recordset(NULL::refunds, $3)
  ), saved_outcomes AS (
    INSERT INTO outcome_blocks AS old SELECT * FROM json_populate_recordset(NULL::outcome_blocks, $4)
    ON CONFLICT (player_id, audience_id, ruleset, block) DO UPDATE
    SET letters = old.letters || substr(excluded.letters, length(old.letters) + 1)
  )
  INSERT INTO ratings SELECT * FROM json_populate_recordset(NULL::ratings, $2)
  ON CONFLICT (player_id, ruleset) DO UPDATE
  SET rating = excluded.rating, deviation = excluded.deviation, volatility = excluded.volatility,
    games = excluded.games, established = excluded.established`;

/** The statistics and ratings of some games' players, locked so that each result counts once. */
export class PlayerResults {
  private readonly records = new Map<string, RecordRow>();
  private readonly ratings = new Map<string, RatingRow>();
  private readonly refunds: RefundRow[] = [];
  private readonly outcomes = new OutcomeBlocks();
  private readonly changes = new Map<string, Pair<RatingChange>>();

  private constructor(private readonly sql: Sql) {}

  static async lock(sql: Sql, games: readonly Game[]): Promise<PlayerResults> {
    const players = [...new Set(games.flatMap((game) => game.players))];
    await sql.query(LOCK, [players, JSON.stringify(NO_RECORD)]);

    const results = new PlayerResults(sql);
    const records = await sql.query<RecordRow>(READ_RECORDS, [
      [...players, ...games.flatMap((game) => game.players)],
      [...players, ...games.flatMap((game) => game.players.toReversed())],
    ]);
    for (const row of records) results.records.set(row.player_id + row.opponent_id, row);

    const rated = games.filter((game) => game.settings.rated).flatMap((game) => game.players);
    if (rated.length === 0) return results;
    const text = 'SELECT * FROM ratings WHERE player_id = ANY($1::uuid[])';
    for (const row of await sql.query<RatingRow>(text, [rated])) {
      results.ratings.set(row.player_id + row.ruleset, row);
    }
    return results;
  }

  /** When the last result of either of this game's players was counted. */
  lastFinish({ players }: Game): number {
    return Math.max(...players.map((player) => this.recordOf(player, player).lastFinish));
  }

  count(game: Game): Pair<RatingChange> | undefined {
    const outcomes = bySeat((seat) => outcomeFor(game, seat) ?? 'draw');
    const lastFinish = Math.max(game.updatedAt, this.lastFinish(game) + 1);
    for (const seat of SEATS) {
      const player_id = game.players[seat];
      this.outcomes.add(game, seat, outcomes[seat], gamesIn(this.recordOf(player_id, player_id)));
      for (const opponent_id of game.players) {
        const totals = withGame(this.recordOf(player_id, opponent_id), game, seat, outcomes[seat]);
        const data = { lastFinish, ...totals };
        this.records.set(player_id + opponent_id, { player_id, opponent_id, data });
      }
    }
    if (game.settings.rated) this.changes.set(game.id, this.rate(game, outcomes));
    return this.changes.get(game.id);
  }

  /** Takes an annulled game's change off its players' ratings as they are now. Later games stand. */
  refund({ game, people, annulled }: StoredGame, countedAt: number): void {
    for (const seat of SEATS) {
      const player_id = game.players[seat];
      const data = { ...this.recordOf(player_id, player_id), lastFinish: countedAt };
      this.records.set(player_id + player_id, { player_id, opponent_id: player_id, data });

      // In a rebuild, a game of the same batch has no seats, and so no people, yet.
      const change = this.changes.get(game.id)?.[seat] ?? people.at(seat)?.rating;
      const before = this.ratings.get(player_id + game.settings.ruleset);
      if (!annulled || !change || !before) continue;
      const rating = before.rating - (change.after - change.before);
      const after = { ...before, rating, games: before.games - 1 };
      this.ratings.set(player_id + before.ruleset, after);
      this.refunds.push({ ...after, game_id: game.id, at: new Date(annulled.at) });
    }
  }

  async save(): Promise<RatingChanges> {
    const tables = [this.records, this.ratings, this.refunds, this.outcomes.rows].map((rows) =>
      JSON.stringify([...rows.values()]),
    );
    await this.sql.query({ name: 'save-results', text: SAVE }, tables);
    return this.changes;
  }

  private recordOf(player: string, opponent: string): PlayerRecord {
    return this.records.get(player + opponent)?.data ?? NO_RECORD;
  }

  private rate(
    { players, settings: { ruleset } }: Game,
    outcomes: Pair<Outcome>,
  ): Pair<RatingChange> {
    const before = bySeat(
      (seat) => this.ratings.get(players[seat] + ruleset) ?? { ...UNRATED, games: 0 },
    );
    return bySeat((seat) => {
      const result = { opponent: before[otherSeat(seat)], score: SCORES[outcomes[seat]] };
      const after = afterPeriod(before[seat], [result]);
      this.ratings.set(players[seat] + ruleset, {
        ...after,
        player_id: players[seat],
        ruleset,
        games: before[seat].games + 1,
        established: isEstablished(after),
      });
      return { before: before[seat].rating, after: after.rating, deviation: after.deviation };
    });
  }
}
