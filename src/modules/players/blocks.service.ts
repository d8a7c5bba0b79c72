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
import { GameStore } from '../../store/write/game-store';
import { PlayerDirectory, type PlayerView, viewPlayer } from './player-directory';

export async function refuseIfBlocked(sql: Sql, blocker: string, blocked: string): Promise<void> {
  const text = 'SELECT FROM blocks WHERE blocker_id = $1 AND blocked_id = $2';
  if ((await sql.query(text, [blocker, blocked])).length > 0) {
    throw new Problem('forbidden', 'This player takes no games or messages from you.');
  }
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
    await this.store.serve({ by: blockerId, accounts: [blockedId] }, (transaction) => {
      if (transaction.account(blockedId).name === null) throw PlayerDirectory.unknown(name);
      return transaction.sql.query(
        'INSERT INTO blocks (blocker_id, blocked_id) VALUES ($1, $2) ON CONFLICT DO NOTHING',
        [blockerId, blockedId],
      );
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
