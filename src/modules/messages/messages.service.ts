import { Injectable } from '@nestjs/common';
import { NOT_A_PLAYER, wrongStatus } from '../../engine/decide';
import { type Game, seatOf } from '../../engine/game';
import { Settings } from '../../platform/config/settings';
import { Database, type Sql } from '../../platform/database/database';
import type { IdempotentRequest } from '../../platform/http/idempotency';
import {
  idKey,
  mapPage,
  type Page,
  pageOf,
  type PageQuery,
  readCursor,
} from '../../platform/http/paging';
import { Problem } from '../../platform/http/problem';
import { newId } from '../../platform/runtime/runtime';
import { otherSeat, type Seat } from '../../rulesets/kit/rules/seat';
import type { StoredGame } from '../../store/log/stored-game';
import { GameStore } from '../../store/write/game-store';
import type { GameTransaction } from '../../store/write/game-transaction';
import { findReceipt, keepReceipt } from '../../store/write/receipts';
import { refuseIfBlocked } from '../players';

export interface MessageReply {
  readonly id: string;
  readonly seat: Seat;
  readonly text: string;
  readonly at: string;
}

type MessageRow = Omit<MessageReply, 'seat' | 'at'> & { readonly seat: number; readonly at: Date };

const viewMessage = ({ id, seat, text, at }: MessageRow): MessageReply => ({
  id,
  seat: seat as Seat,
  text,
  at: at.toISOString(),
});

/** Messages are not events: they are private, and are erased with their author's account. */
@Injectable()
export class MessagesService {
  constructor(
    private readonly store: GameStore,
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async list(gameId: string, playerId: string, query: PageQuery): Promise<Page<MessageReply>> {
    const { people } = await this.seated(gameId, playerId);
    // A deleted account's messages are erased a moment after it.
    const authors = people.filter((person) => person.name !== null).map((person) => person.id);
    const rows = await this.database.prisma.message.findMany({
      where: { gameId, playerId: { in: authors }, id: { gt: readCursor(query.cursor, idKey) } },
      orderBy: { id: 'asc' },
      take: query.limit + 1,
    });
    return mapPage(
      pageOf(rows, query.limit, (row) => row.id),
      viewMessage,
    );
  }

  async post(
    gameId: string,
    by: string,
    text: string,
    request?: IdempotentRequest,
  ): Promise<MessageReply> {
    const { game, seat } = await this.seated(gameId, by);
    if (game.startedAt === null) throw Problem.from(wrongStatus(game, 'It has no second player.'));

    const message = await this.store.serve({ by, accounts: game.players }, async (transaction) => {
      const { sql } = transaction;
      const earlier = request && (await findReceipt(sql, request));
      if (earlier) return messageWithId(sql, gameId, earlier.messageId);

      transaction.refuseIfSuspended(by);
      const recipient = transaction.account(game.players[otherSeat(seat)]);
      if (recipient.name === null) {
        throw new Problem('wrong-status', 'Your opponent has deleted their account.');
      }
      await refuseIfBlocked(sql, recipient.id, by);
      await this.refuseIfFull(sql, gameId, seat);
      const row = await insert(transaction, game, seat, text);
      // Before the receipt: a move with the same key would wait for that while this waits for a feed.
      await transaction.notify('message', [{ person: recipient, game }]);
      if (request) {
        const receipt = { gameId, afterSeq: 0, lastSeq: 0, messageId: row.id };
        await keepReceipt(sql, request, receipt, +row.at);
      }
      return row;
    });
    return viewMessage(message);
  }

  private async seated(gameId: string, playerId: string): Promise<StoredGame & { seat: Seat }> {
    const stored = await this.store.read(gameId, playerId);
    const seat = seatOf(stored.game, playerId);
    if (seat === null) throw Problem.from(NOT_A_PLAYER);
    return { ...stored, seat };
  }

  private async refuseIfFull(sql: Sql, gameId: string, seat: Seat): Promise<void> {
    const quota = this.settings.limits.messages;
    if (quota === Infinity) return;
    const [{ count }] = await sql.query<{ count: number }>(
      'SELECT count(*) FROM messages WHERE game_id = $1 AND seat = $2',
      [gameId, seat],
    );
    if (count >= quota) {
      throw new Problem('quota-exceeded', `You may write ${quota} messages in one game.`);
    }
  }
}

async function messageWithId(sql: Sql, gameId: string, id?: string | null): Promise<MessageRow> {
  const text = 'SELECT * FROM messages WHERE game_id = $1 AND id = $2';
  return (await sql.query<MessageRow>(text, [gameId, id]))[0];
}

/** Both accounts are locked and each message is later than the last, so ids rise as they commit. */
async function insert(
  { sql, context }: GameTransaction,
  game: Game,
  seat: Seat,
  text: string,
): Promise<MessageRow> {
  const [last] = await sql.query<{ at: Date }>(
    'SELECT at FROM messages WHERE game_id = $1 ORDER BY id DESC LIMIT 1',
    [game.id],
  );
  const at = Math.max(context.now, last ? +last.at + 1 : 0);
  const [row] = await sql.query<MessageRow>(
    `INSERT INTO messages (game_id, id, player_id, seat, text, at) VALUES ($1, $2, $3, $4, $5, $6)
     RETURNING *`,
    [game.id, newId(at, context.random), game.players[seat], seat, text, new Date(at)],
  );
  return row;
}
