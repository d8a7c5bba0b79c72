import { bySeat, type Pair, type Seat, SEATS } from '../rulesets/kit/rules/seat';
import type { Game } from './game';

/** The seats that lost on time, or never came to a game that was aborted for it. */
export function lateSeats({ status, result, clocks }: Game): Seat[] {
  if (status === 'aborted') return SEATS.filter((seat) => clocks[seat].remaining === 0);
  return result?.reason === 'timeout' ? SEATS.filter((seat) => seat !== result.winner) : [];
}

/** What a competition's game scores once it is over: 1 for a win, ½ for a draw, 0 for a no-show. */
export function scoreOf(game: Game): Pair<number> {
  const { result } = game;
  if (!result) return bySeat((seat) => (lateSeats(game).includes(seat) ? 0 : 1));
  return bySeat((seat) => (result.winner === null ? 0.5 : Number(result.winner === seat)));
}
