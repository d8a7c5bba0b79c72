import { Injectable } from '@nestjs/common';
import { Database, type Sql } from '../../platform/database/database';
import {
  idKey,
  mapPage,
  type Page,
  pageOf,
  type PageQuery,
  readCursor,
} from '../../platform/http/paging';
import { Problem } from '../../platform/http/problem';
import { shelvesWithStatus } from '../../store/projections/shelves';
import { GameStore } from '../../store/write/game-store';
import { holdName } from './look-alikes';
import { PlayerDirectory, type PlayerView, viewPlayer } from './player-directory';

export async function refuseIfBlocked(sql: Sql, blocker: string, blocked: string): Promise<void> {
  const text = 'SELECT FROM blocks WHERE blocker_id = $1 AND blocked_id = $2';
  if ((await sql.query({ name: 'find-block', text }, [blocker, blocked])).length > 0) {
    throw new Problem('forbidden', 'This player takes no games or messages from you.');
  }
}

/** Those whom a player has blocked, and those who have blocked them. */
export async function blockedEitherWay(sql: Sql, playerId: string): Promise<string[]> {
  const rows = await sql.query<{ id: string }>(
    `SELECT blocked_id AS id FROM blocks WHERE blocker_id = $1
     UNION SELECT blocker_id FROM blocks WHERE blocked_id = $1`,
    [playerId],
  );
  return rows.map((row) => row.id);
}

@Injectable()
export class BlocksService {
  constructor(
    private readonly database: Database,
    private readonly directory: PlayerDirectory,
    private readonly store: GameStore,
  ) {}

  async list(blockerId: string, { cursor, limit }: PageQuery): Promise<Page<PlayerView>> {
    const players = await this.database.prisma.player.findMany({
      where: { blockedBy: { some: { blockerId } }, id: { gt: readCursor(cursor, idKey) } },
      orderBy: { id: 'asc' },
      take: limit + 1,
    });
    return mapPage(
      pageOf(players, limit, (player) => player.id),
      viewPlayer,
    );
  }

  async block(blockerId: string, name: string): Promise<void> {
    const { id: blockedId } = await this.directory.named(name);
    if (blockedId === blockerId) throw new Problem('invalid-request', 'You cannot block yourself.');
    await this.store.serve({ by: blockerId, accounts: [blockedId] }, async (transaction) => {
      if (transaction.account(blockedId).name === null) throw PlayerDirectory.unknown(name);
      await transaction.sql.query(
        'INSERT INTO blocks (blocker_id, blocked_id) VALUES ($1, $2) ON CONFLICT DO NOTHING',
        [blockerId, blockedId],
      );
      await holdName(transaction.sql, blockedId);
      const challenges = await transaction.sql.query<{ game_id: string }>(
        'SELECT game_id FROM seats WHERE player_id = $1 AND opponent_id = $2 AND shelf = ANY($3)',
        [blockerId, blockedId, shelvesWithStatus('waiting')],
      );
      for (const pending of await transaction.open(challenges.map((row) => row.game_id))) {
        pending.run({ type: 'give-up', by: blockerId });
      }
    });
  }

  async unblock(blockerId: string, name: string): Promise<void> {
    const { id: blockedId } = await this.directory.named(name);
    await this.store.serve({ by: blockerId }, ({ sql }) =>
      sql.query('DELETE FROM blocks WHERE blocker_id = $1 AND blocked_id = $2', [
        blockerId,
        blockedId,
      ]),
    );
  }
}
