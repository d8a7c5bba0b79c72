import { Injectable } from '@nestjs/common';
import { type EventView, viewEvent } from '../../engine/view';
import { Database } from '../../platform/database/database';
import { readEvents } from '../../store/log/event-log';
import { type GameReply, type ReplayQuery, ReplayService, wholeGame } from '../games';

/** A game and the events that led to it, both as one reader may see them. */
export interface GameWithLog {
  readonly game: GameReply;
  readonly log: readonly EventView[];
}

@Injectable()
export class GameLogService {
  constructor(
    private readonly replays: ReplayService,
    private readonly database: Database,
  ) {}

  async read(id: string, playerId: string | null, query: ReplayQuery): Promise<GameWithLog> {
    const { stored, sight } = await this.replays.show(id, playerId, query);
    const events = await readEvents(this.database, id, { upTo: stored.game.version });
    return {
      game: wholeGame(stored, sight),
      log: events.map((event) => viewEvent(stored.game, event, sight)),
    };
  }
}
