import { Injectable } from '@nestjs/common';
import { orderingSeat, ordersLeft, readOrders } from '../../engine/orders';
import { Problem } from '../../platform/http/problem';
import { Refusal } from '../../rulesets/kit/rules/refusal';
import type { Orders } from '../../rulesets/rules';
import type { StoredGame } from '../../store/log/stored-game';
import { GameStore } from '../../store/write/game-store';
import type { NewOrders } from './orders.dto';

@Injectable()
export class OrdersService {
  constructor(private readonly store: GameStore) {}

  async read(gameId: string, playerId: string): Promise<Orders> {
    return ordersOf(await this.store.read(gameId, playerId), playerId);
  }

  /** Raises the game's revision, so an opponent's move in flight is decided again with these. */
  async replace(gameId: string, playerId: string, typed: NewOrders | null): Promise<Orders> {
    const { game } = await this.store.read(gameId, playerId);
    const { stored } = await this.store.write(
      { by: playerId, game },
      undefined,
      async (transaction) => {
        const pending = await transaction.openOne(gameId);
        const seat = orderingSeat(pending.game, playerId);
        if (seat instanceof Refusal) return seat;
        const orders = typed && readOrders(pending.game, seat, typed);
        if (orders instanceof Refusal) return orders;
        pending.order(seat, orders);
        return pending;
      },
    );
    return ordersOf(stored, playerId);
  }
}

function ordersOf({ game, privateState }: StoredGame, playerId: string): Orders {
  const seat = orderingSeat(game, playerId);
  if (seat instanceof Refusal) throw Problem.from(seat);
  return ordersLeft(game, privateState.orders, seat);
}
