import { Injectable } from '@nestjs/common';
import { Database } from '../database/database';
import { formatDuration, SECOND } from '../engine/duration';
import { RULESET_IDS, type RulesetId, rulesOf, type RulesetStats } from '../engine/rulesets';
import { Choice, Text } from '../http/fields';
import { PlayerDirectory } from '../players/player-directory';
import { Problem } from '../problem';
import {
  addTallies,
  extendStreaks,
  NO_RECORD,
  NO_STREAKS,
  NO_TALLY,
  type PlayerRecord,
  type Streaks,
  type Tally,
} from '../store/record';
import { OUTCOMES, SEAT_SHELVES, shelfName } from '../store/shelves';

export class StatsQuery {
  @Choice(RULESET_IDS, { optional: true, description: 'Without it, all rulesets together.' })
  ruleset?: RulesetId;

  @Text({ optional: true, max: 200, description: 'Only the games against this player.' })
  opponent?: string;
}

/** Each ruleset's own figures are under its id: `null` if it was not asked for. */
export interface StatsReply extends Record<RulesetId, RulesetStats | null> {
  readonly games: number;
  readonly wins: number;
  readonly losses: number;
  readonly draws: number;
  readonly streaks: {
    readonly currentWins: number;
    readonly currentLosses: number;
    readonly longestWins: number;
    readonly longestLosses: number;
  };
  readonly meanPlies: number | null;
  readonly meanDuration: string | null;
}

@Injectable()
export class StatsService {
  constructor(
    private readonly database: Database,
    private readonly directory: PlayerDirectory,
  ) {}

  /** Over the player's public games, and those private ones in which the caller played. */
  async read(name: string, caller: string | null, query: StatsQuery): Promise<StatsReply> {
    const { id: player } = await this.directory.named(name);
    const opponent = await this.directory.idOf(query.opponent);
    if (opponent === player)
      throw Problem.inField('opponent', '"opponent" must be another player.');

    const record = await this.recordOf(player, opponent ?? player);
    const seesAll = caller === player || caller === opponent;
    const isThirdParty = !seesAll && caller !== null && opponent === undefined;
    const shared = isThirdParty
      ? await this.recordOf(player, caller)
      : seesAll
        ? record
        : NO_RECORD;

    const rulesets = query.ruleset ? [query.ruleset] : RULESET_IDS;
    const tallies = new Map(
      rulesets.map((id) => {
        const seen = [record.tallies[`${id}/public`], shared.tallies[`${id}/private`]];
        return [id, seen.filter((tally) => tally !== undefined).reduce(addTallies, NO_TALLY)];
      }),
    );
    const streaks =
      isThirdParty && rulesets.some((id) => shared.tallies[`${id}/private`])
        ? await this.streaksSeenBy(caller, player, rulesets)
        : record.streaks[`${query.ruleset ?? 'any'}/${seesAll ? 'all' : 'public'}`];
    return viewStats(tallies, streaks ?? NO_STREAKS);
  }

  private async recordOf(player: string, opponent: string): Promise<PlayerRecord> {
    const [row] = await this.database.query<{ data: PlayerRecord }>(
      'SELECT data FROM records WHERE player_id = $1 AND opponent_id = $2',
      [player, opponent],
    );
    return row?.data ?? NO_RECORD;
  }

  /** The one view that is not kept ready, as it differs for each of the player's private opponents. */
  private async streaksSeenBy(
    caller: string,
    player: string,
    rulesets: RulesetId[],
  ): Promise<Streaks> {
    const shelves = SEAT_SHELVES.filter(
      (shelf) => shelf.outcome && rulesets.includes(shelf.ruleset),
    );
    // Each result is its time with its outcome as a last digit, so one sort of numbers orders them.
    const [{ outcomes }] = await this.database.query<{ outcomes: string }>(
      `SELECT array_to_string(ARRAY(
         SELECT result % 10 FROM unnest($3::text[], $4::int[], $5::bool[]) wanted(name, outcome, public),
         LATERAL (
           SELECT finished_at FROM seats WHERE public
             AND player_id = $1 AND shelf = name AND finished_at IS NOT NULL
           UNION ALL SELECT finished_at FROM seats WHERE NOT public
             AND player_id = $1 AND opponent_id = $2 AND shelf = name AND finished_at IS NOT NULL
         ) seat, LATERAL (SELECT (date_part('epoch', finished_at) * 1000)::int8 * 10 + outcome) key(result)
         ORDER BY result), '') AS outcomes`,
      [
        player,
        caller,
        shelves.map(shelfName),
        shelves.map((shelf) => OUTCOMES.findIndex((outcome) => outcome === shelf.outcome)),
        shelves.map((shelf) => shelf.visibility === 'public'),
      ],
    );
    return [...outcomes].reduce((sum, digit) => extendStreaks(sum, OUTCOMES[+digit]), NO_STREAKS);
  }
}

function viewStats(tallies: ReadonlyMap<RulesetId, Tally>, streaks: Streaks): StatsReply {
  const { win, loss, draw, plies, milliseconds } = [...tallies.values()].reduce(addTallies);
  const games = win + loss + draw;
  const [current, longestWins, longestLosses] = streaks;
  const own = RULESET_IDS.map((id) => {
    const { stats, initial } = rulesOf(id);
    const counts = tallies.get(id)?.counts;
    return [id, counts ? stats.view(counts.length > 0 ? counts : stats.count(initial, 0)) : null];
  });
  return {
    games,
    wins: win,
    losses: loss,
    draws: draw,
    streaks: {
      currentWins: Math.max(current, 0),
      currentLosses: Math.max(-current, 0),
      longestWins,
      longestLosses,
    },
    meanPlies: games > 0 ? plies / games : null,
    meanDuration:
      games > 0 ? formatDuration(Math.round(milliseconds / games / SECOND) * SECOND) : null,
    ...(Object.fromEntries(own) as Record<RulesetId, RulesetStats | null>),
  };
}
