import { Injectable } from '@nestjs/common';
import { sightOf } from '../../engine/view';
import { Database } from '../../platform/database/database';
import { Problem } from '../../platform/http/problem';
import type { Sight } from '../../rulesets/kit/rules/ruleset';
import { rewind } from '../../store/log/load';
import type { StoredGame } from '../../store/log/stored-game';
import { GameStore } from '../../store/write/game-store';
import type { ReplayQuery } from './games.dto';

export interface GameInSight {
  readonly stored: StoredGame;
  readonly sight: Sight;
}

@Injectable()
export class ReplayService {
  constructor(
    private readonly store: GameStore,
    private readonly database: Database,
  ) {}

  /** The game now or at an earlier event. What the reader may see is always judged as of now. */
  async show(
    id: string,
    playerId: string | null,
    { at, invite }: ReplayQuery,
  ): Promise<GameInSight> {
    const stored = await this.store.read(id, playerId, invite);
    const { version } = stored.game;
    if (at !== undefined && at > version) {
      throw Problem.inField('at', `"at" must be from 1 to ${version}, the game's last event.`);
    }
    return {
      stored: await rewind(this.database, stored, at ?? version),
      sight: sightOf(stored.game, playerId),
    };
  }
}
