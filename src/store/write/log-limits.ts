import type { Command, Decision } from '../../engine/decide';
import { type Game, MAX_PLIES, seatOf, toMove } from '../../engine/game';
import { Refusal } from '../../rulesets/kit/rules/refusal';
import { SHARED_WORDS } from '../../rulesets/kit/rules/refusal-words';

// A log grows by moves, by draw offers (one a player and ply), by vacations and by outages. Moves
// and each player's vacations are bounded apart, so that nobody can use up what the other needs.

/** How often one player's vacations may stop their clock in one game. */
export const MAX_PAUSES = 1000;

/**
 * Whether the game is too long to go on. It stops only where the player to move is offered a draw,
 * so the limit never leaves them to lose on time.
 */
const isAtLimit = (game: Game): boolean =>
  game.ply >= MAX_PLIES && game.drawOffer !== null && !toMove(game).includes(game.drawOffer);

/** Whether a player who has just moved must offer that draw. */
export function owesDrawOffer(game: Game, playerId: string): boolean {
  const waits = toMove(game).every((seat) => seat !== seatOf(game, playerId));
  return game.ply >= MAX_PLIES && game.status === 'active' && game.drawOffer === null && waits;
}

/** At the limit, the decision stands only if it ends the game. */
export function withinLimit(game: Game, { type }: Command, decision: Decision): Decision {
  if (decision instanceof Refusal || !isAtLimit(game)) return decision;
  if (decision.some((event) => event.type === 'game-finished')) return decision;
  return new Refusal(
    type === 'move' ? 'illegal-move' : 'wrong-status',
    `The game has reached ${MAX_PLIES} plies and must end. ` +
      'The player to move can accept the draw, resign, or make a move that wins.',
    undefined,
    SHARED_WORDS.ru.reasons.gameTooLong,
  );
}
