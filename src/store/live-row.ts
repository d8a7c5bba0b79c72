import { formatInstant } from '../engine/duration';
import { toMove } from '../engine/game';
import { otherSeat, type Seat, SEATS } from '../engine/seat';
import { nextDeadline } from '../engine/timekeeping';
import { dueAt } from './aside';
import { shelfName, shelfOf } from './shelves';
import type { StoredGame } from './stored-game';

type Standing = Omit<StoredGame, 'revision'>;

/** The seat of a built-in opponent that owes a move, or an answer to a draw offer. */
export const awaitedBot = ({ game, people }: Standing): Seat | undefined =>
  SEATS.find(
    (seat) =>
      people.at(seat)?.bot && (toMove(game).includes(seat) || game.drawOffer === otherSeat(seat)),
  );

export function liveRow(standing: Standing, revision: number | null): object {
  const { game, aside } = standing;
  return {
    game_id: game.id,
    revision,
    shelf: shelfName(shelfOf(game)),
    to_move: toMove(game),
    deadline: formatInstant(nextDeadline(game)),
    due_at: formatInstant(dueAt(game, aside)),
    bot_due_at: awaitedBot(standing) === undefined ? null : formatInstant(game.updatedAt),
    aside,
  };
}
