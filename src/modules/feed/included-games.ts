import { sightOf } from '../../engine/view';
import type { Sql } from '../../platform/database/database';
import { type Caller, callingApp } from '../../platform/http/caller';
import type { FeedItem } from '../../store/feed/feed-items';
import { loadGames } from '../../store/log/load';
import { type GameReply, wholeGame } from '../games';
import type { FeedExtra } from './feed.dto';

export type FeedEntry = FeedItem & { readonly game?: GameReply | null };

const STILL_LINKED = `
  SELECT DISTINCT player_id FROM tokens
  WHERE player_id = ANY($2::uuid[]) AND app_id = $1 AND authorization_id IS NOT NULL AND expires_at > $3`;

/** The items, each with its game as its player sees it. An app sees none of a player who has left it. */
export async function withGames(
  sql: Sql,
  caller: Caller,
  items: readonly FeedItem[],
  include: readonly FeedExtra[],
  now: number,
): Promise<FeedEntry[]> {
  const games = await loadGames(sql, [...new Set(items.map((item) => item.gameId))]);
  const appId = callingApp(caller);
  const players = items.map((item) => item.playerId);
  // Asked after the games are read, so that none is from after a revocation.
  const linked =
    appId &&
    (await sql.query<{ player_id: string }>(STILL_LINKED, [appId, players, new Date(now)]));
  const extras = include.filter((extra) => extra !== 'game');
  return items.map((item) => {
    const stored = games.find(({ game }) => game.id === item.gameId);
    const isShown = stored && (!linked || linked.some((row) => row.player_id === item.playerId));
    return {
      ...item,
      game: isShown ? wholeGame(stored, sightOf(stored.game, item.playerId), extras) : null,
    };
  });
}
