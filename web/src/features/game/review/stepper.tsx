import type { JSX } from 'preact';
import type { ReviewedMove } from '../../../api/game';
import { formatChance } from '../../../lib/i18n';
import type { ReviewWords } from '../../../rulesets/kit/ruleset';
import { useWords as useGameWords } from '../words';
import { Sign } from './sign';
import { useWords } from './words';

interface Props {
  readonly moves: readonly ReviewedMove[];
  readonly index: number;
  readonly go: (index: number) => void;
  /** The move, as the game's list of moves tells it. */
  readonly line: string | undefined;
  readonly reviewWords: ReviewWords;
}

/** The verdict on the move on show, between the buttons that lead to its neighbours. */
export function Stepper({ moves, index, go, line, reviewWords }: Props): JSX.Element {
  const words = useWords();
  const { previous, next } = useGameWords();
  const { verdict, value, best, bestValue } = moves[index];
  const [chance, bestChance] = [value, bestValue].map(formatChance);

  const button = (label: string, icon: string, to: number): JSX.Element => (
    <button
      class="button"
      aria-label={label}
      title={label}
      aria-disabled={!moves[to]}
      onClick={() => go(to)}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );

  return (
    <div class="stepper">
      {button(previous, 'M13 4l-6 6 6 6', index - 1)}
      <div role="status">
        <p class="told">{line}</p>
        <p>
          <Sign kind={verdict} /> <b>{words.kinds[verdict]}.</b> {reviewWords.value} {chance}
          {chance !== bestChance && words.against(bestChance, reviewWords.move(best))}.
        </p>
      </div>
      {button(next, 'M7 4l6 6-6 6', index + 1)}
    </div>
  );
}
