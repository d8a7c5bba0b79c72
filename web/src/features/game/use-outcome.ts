import type { Game, GameEvent } from '../../api/game';
import { useReasons } from '../../rulesets/registry';
import { useTerms } from '../../ui/terms';
import { useWords } from './words';

export interface Summary {
  readonly headline: string;
  readonly detail?: string;
  readonly tone?: 'won' | 'lost' | 'my-turn';
}

/** How the game ended, as the viewer would say it, or `null` if it has not. */
export function useOutcome(
  game: Game,
  events: readonly GameEvent[],
  names: readonly string[],
): Summary | null {
  const words = useWords();
  const terms = useTerms();
  const reasons = useReasons();

  if (game.status === 'aborted') {
    const ending = events.find((event) => event.type === 'game-aborted');
    const by = ending?.reason === 'by-player' && ending.seat !== null && names[ending.seat];
    const detail = by ? words.abortedBy(by) : ending && words.abortReasons[ending.reason];
    return { headline: words.aborted, detail };
  }
  if (!game.result) return null;
  const { winner, reason } = game.result;
  const detail = reasons[reason];
  if (winner === null) return { headline: terms.draw, detail };
  if (game.you === null) return { headline: words.winner(names[winner]), detail };
  return winner === game.you
    ? { headline: words.youWon, detail, tone: 'won' }
    : { headline: words.youLost, detail, tone: 'lost' };
}
