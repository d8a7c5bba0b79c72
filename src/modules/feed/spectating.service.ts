import { Injectable } from '@nestjs/common';
import { isOver } from '../../engine/game';
import { sightOf, viewEvent } from '../../engine/view';
import { Database } from '../../platform/database/database';
import { readEvents } from '../../store/log/event-log';
import { GameStore } from '../../store/write/game-store';
import { BATCH_SIZE, type BatchReader } from './event-streams';

@Injectable()
export class SpectatingService {
  constructor(
    private readonly store: GameStore,
    private readonly database: Database,
  ) {}

  /** Reads one game's log, judging afresh each time what this reader may see. */
  reader(gameId: string, playerId: string | null, start: number, invite?: string): BatchReader {
    return async (from = start) => {
      const { game } = await this.store.read(gameId, playerId, invite);
      const range = { after: Math.min(from, game.version), upTo: game.version, limit: BATCH_SIZE };
      const events = await readEvents(this.database, gameId, range);
      const sight = sightOf(game, playerId);
      const position = events.at(-1)?.seq ?? from;
      return {
        items: events.map((event) => ({ id: event.seq, data: viewEvent(game, event, sight) })),
        position,
        last: isOver(game) && position >= game.version,
      };
    };
  }
}
