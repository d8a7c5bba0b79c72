import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Game } from '../../engine/game';
import { lateSeats, scoreOf } from '../../engine/score';
import type { Sql } from '../../platform/database/database';
import { byAge, Pruner } from '../../platform/scheduler/pruner';
import { RULESET_IDS, type RulesetId } from '../../rulesets/rules';
import { loadGames } from '../../store/log/load';
import type { StoredGame } from '../../store/log/stored-game';
import { Reactions } from '../../store/reactions/reactions';
import { Departures } from '../players';
import { lockLadder, positionOf, shift, unsettledGames } from './places';
import { MEET_ONCE_IN, shiftsAfter } from './rules';

/** Moves players on a ladder as its games end, and off it as they leave. */
@Injectable()
export class LadderMoves implements OnModuleInit {
  constructor(
    private readonly reactions: Reactions,
    private readonly departures: Departures,
    private readonly pruner: Pruner,
  ) {}

  onModuleInit(): void {
    this.reactions.register({
      name: 'ladder',
      on: 'end',
      wants: (game) => game.ladder === true,
      handle: async ({ sql, context }, stored) => {
        await lockLadder(sql, stored.game.settings.ruleset);
        await settle(sql, stored, context.now);
      },
    });
    this.departures.register(async (sql, { playerId, givenUp }, now) => {
      for (const ruleset of RULESET_IDS) await this.leave(sql, ruleset, playerId, givenUp, now);
    });
    this.pruner.register(byAge('ladder_games', 'settled_at', MEET_ONCE_IN));
  }

  /** Applies the player's last results first, or leaving would rob a winner of the place. */
  async leave(
    sql: Sql,
    ruleset: RulesetId,
    playerId: string,
    resigned: readonly Game[],
    now: number,
  ): Promise<void> {
    await lockLadder(sql, ruleset);
    for (const stored of await loadGames(sql, await unsettledGames(sql, ruleset, playerId))) {
      const game = resigned.find(({ id }) => id === stored.game.id) ?? stored.game;
      await settle(sql, { ...stored, game }, now);
    }
    const from = await positionOf(sql, ruleset, playerId);
    if (from !== null) await shift(sql, ruleset, { from, to: null });
  }
}

/** Applies a game's result, unless that has been done. The ladder must be locked. */
export async function settle(sql: Sql, { game, annulled }: StoredGame, now: number): Promise<void> {
  const claimed = await sql.query(
    'UPDATE ladder_games SET settled_at = $2 WHERE game_id = $1 AND settled_at IS NULL RETURNING game_id',
    [game.id, new Date(now)],
  );
  if (claimed.length === 0 || annulled) return;
  const { ruleset } = game.settings;
  const positions = [
    await positionOf(sql, ruleset, game.players[0]),
    await positionOf(sql, ruleset, game.players[1]),
  ] as const;
  for (const move of shiftsAfter(positions, scoreOf(game), lateSeats(game)))
    await shift(sql, ruleset, move);
}
