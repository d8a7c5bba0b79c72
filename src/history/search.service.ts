import { Injectable } from '@nestjs/common';
import { Database } from '../database/database';
import { sightOf } from '../engine/view';
import { type GameReply, listedGame } from '../games/game-reply';
import { idKey, type Page, pageOf, readCursor } from '../http/paging';
import { PlayerDirectory } from '../players/player-directory';
import { Problem } from '../problem';
import { loadGames } from '../store/load';
import { GAME_SHELVES, SEAT_SHELVES, type Shelf, shelfName } from '../store/shelves';
import type { SearchQuery } from './search.dto';

/** Some shelves of `games`, or with `player` of `seats`. No game is in two sources of a search. */
interface Source {
  readonly shelves: readonly Shelf[];
  readonly player?: string;
  readonly opponent?: string;
  readonly toMove?: boolean;
}

@Injectable()
export class SearchService {
  constructor(
    private readonly database: Database,
    private readonly directory: PlayerDirectory,
  ) {}

  async search(callerId: string | null, query: SearchQuery): Promise<Page<GameReply>> {
    const player =
      query.player === undefined ? undefined : await this.directory.named(query.player);
    const before = readCursor(query.cursor, idKey);
    const sources = sourcesFor(query, callerId, player?.id);
    const ids = await this.newest(sources, before, query.limit + 1);
    const { items, next } = pageOf(ids, query.limit, (id) => id);
    const games = await loadGames(this.database, items);
    return {
      items: games.map((stored) =>
        listedGame(stored, sightOf(stored.game, callerId), query.include),
      ),
      next,
    };
  }

  private async newest(
    sources: readonly Source[],
    before: string | undefined,
    limit: number,
  ): Promise<string[]> {
    const values: unknown[] = [];
    const bind = (value: unknown): string => `$${values.push(value)}`;
    const heads = sources.map(({ shelves, player, opponent, toMove }) => {
      const [table, id] = player ? ['seats', 'game_id'] : ['games', 'id'];
      const conditions = [
        'shelf = wanted.name',
        player && `player_id = ${bind(player)}`,
        opponent && `opponent_id = ${bind(opponent)}`,
        before && `${id} < ${bind(before)}`,
        toMove && '(SELECT seat = ANY(to_move) FROM live_games WHERE game_id = seats.game_id)',
      ];
      return `SELECT id FROM unnest(${bind(shelves.map(shelfName))}::text[]) wanted(name), LATERAL (
        SELECT ${id} AS id FROM ${table} WHERE ${conditions.filter(Boolean).join(' AND ')}
        ORDER BY ${id} DESC LIMIT ${limit}) head`;
    });
    const rows = await this.database.query<{ id: string }>(
      `${heads.join(' UNION ALL ')} ORDER BY id DESC LIMIT ${limit}`,
      values,
    );
    return rows.map((row) => row.id);
  }
}

function sourcesFor(query: SearchQuery, caller: string | null, player?: string): Source[] {
  const matches = (shelf: Shelf): boolean =>
    (query.status?.includes(shelf.status) ?? true) && (query.open ?? shelf.open) === shelf.open;
  const seats = SEAT_SHELVES.filter(matches);
  const isPublic = (shelf: Shelf): boolean => shelf.visibility === 'public';
  const opponent = player === caller ? undefined : player;

  if (query.turn) {
    if (caller === null) throw new Problem('unauthenticated', '"turn=mine" needs your token.');
    const shelves = seats.filter((shelf) => shelf.status === 'active');
    return [{ shelves, player: caller, opponent, toMove: true }];
  }
  const everyones = player
    ? { shelves: seats.filter(isPublic), player }
    : { shelves: GAME_SHELVES.filter(matches).filter(isPublic) };
  if (caller === null) return [everyones];
  return [
    everyones,
    { shelves: seats.filter((shelf) => !isPublic(shelf)), player: caller, opponent },
  ];
}
