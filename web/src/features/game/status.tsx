import type { ComponentChildren, JSX } from 'preact';
import { type Game, type GameEvent, isMyTurn } from '../../api/game';
import { useReasons } from '../../rulesets/registry';
import { useTerms } from '../../ui/terms';
import type { Line, Replay } from './use-replay';
import { useWords } from './words';

interface Props {
  readonly game: Game;
  readonly events: readonly GameEvent[];
  readonly names: readonly string[];
  readonly latest: Line | undefined;
  readonly replay: Replay;
  /** What the player can do about it. */
  readonly children: ComponentChildren;
}

type Summary = readonly [tone: string, headline: string, reason?: string];

/** Whose turn it is, or how the game ended. */
export function Status({ game, events, names, latest, replay, children }: Props): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const reasons = useReasons();

  function summary(): Summary {
    if (replay.line) return ['', words.replaying, replay.line.text];
    if (game.status === 'aborted') {
      const ending = events.find((event) => event.type === 'game-aborted');
      return ['', words.aborted, ending && words.abortReasons[ending.reason]];
    }
    if (game.result) {
      const { winner } = game.result;
      const reason = reasons[game.result.reason];
      if (winner === null) return ['', terms.draw, reason];
      if (game.you === null) return ['', words.winner(names[winner]), reason];
      return winner === game.you ? ['won', words.youWon, reason] : ['lost', words.youLost, reason];
    }
    if (isMyTurn(game)) return ['my-turn', terms.yourTurn];
    return ['', words.toMove(game.toMove.map((seat) => names[seat]).join(', '))];
  }

  const [tone, headline, reason] = summary();
  return (
    <div class={`game-status row spread ${tone}`}>
      <p role="status">
        <strong>{headline}</strong>
        {reason && <span> · {reason}</span>}
      </p>
      {game.status === 'active' && !replay.line && <p class="latest small">{latest?.text}</p>}
      {replay.line ? (
        <button class="button" onClick={() => replay.show(replay.length)}>
          {words.backToPresent}
        </button>
      ) : (
        children
      )}
    </div>
  );
}
