import { formatInstant } from '../engine/duration';
import { type Game, toMove } from '../engine/game';
import { nextDeadline } from '../engine/timekeeping';
import { type Aside, dueAt } from './aside';
import { shelfName, shelfOf } from './shelves';

export const liveRow = (game: Game, aside: Aside, revision: number | null): object => ({
  game_id: game.id,
  revision,
  shelf: shelfName(shelfOf(game)),
  to_move: toMove(game),
  deadline: formatInstant(nextDeadline(game)),
  due_at: formatInstant(dueAt(game, aside)),
  aside,
});
