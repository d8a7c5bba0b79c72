import { Injectable } from '@nestjs/common';
import { type EventView, sightOf, viewEvent } from '../../engine/view';
import { Database } from '../../platform/database/database';
import type { IdempotentRequest } from '../../platform/http/idempotency';
import { integerKey, mapPage, type Page, pageOf, readCursor } from '../../platform/http/paging';
import { rulesetOf } from '../../rulesets/rules';
import { readEvents } from '../../store/log/event-log';
import { GameStore } from '../../store/write/game-store';
import { type GameReply, type IncludeQuery, type PostedMove, wholeGame } from '../games';
import type { LogQuery } from './moves.dto';

export interface MoveReply {
  readonly events: readonly EventView[];
  readonly game: GameReply;
}

@Injectable()
export class MovesService {
  constructor(
    private readonly store: GameStore,
    private readonly database: Database,
  ) {}

  async play(
    gameId: string,
    by: string,
    move: PostedMove,
    { include }: IncludeQuery,
    request?: IdempotentRequest,
  ): Promise<MoveReply> {
    const command = { type: 'move', by, move, ply: move.ply } as const;
    const { stored, events } = await this.store.run(gameId, command, request);
    const sight = sightOf(stored.game, by);
    return {
      events: events.map((event) => viewEvent(stored.game, event, sight)),
      game: wholeGame(stored, sight, include),
    };
  }

  async list(
    what: 'events' | 'moves',
    gameId: string,
    playerId: string | null,
    { after = 0, cursor, limit, invite }: LogQuery,
  ): Promise<Page<EventView>> {
    const { game } = await this.store.read(gameId, playerId, invite);
    const events = await readEvents(this.database, gameId, {
      after: Math.max(after, readCursor(cursor, integerKey) ?? 0),
      upTo: game.version,
      types: what === 'moves' ? rulesetOf(game.settings.ruleset).moveEventTypes : undefined,
      limit: limit + 1,
    });
    const sight = sightOf(game, playerId);
    const page = pageOf(events, limit, (last) => String(last.seq));
    return mapPage(page, (event) => viewEvent(game, event, sight));
  }
}
