import type { JSX } from 'preact';
import type { ReviewedMove } from '../../../api/game';
import { formatChance } from '../../../lib/i18n';
import type { ReviewWords } from '../../../rulesets/kit/ruleset';
import { StepButton } from '../step-button';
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
  const { verdict, value, best, bestValue } = moves[index];
  const [chance, bestChance] = [value, bestValue].map(formatChance);

  return (
    <div class="stepper">
      <StepButton step="previous" enabled={index > 0} onClick={() => go(index - 1)} />
      <div role="status">
        <p class="told">{line}</p>
        <p>
          <Sign kind={verdict} /> <b>{words.kinds[verdict]}.</b> {reviewWords.value} {chance}
          {chance !== bestChance && words.against(bestChance, reviewWords.move(best))}.
        </p>
      </div>
      <StepButton step="next" enabled={index + 1 < moves.length} onClick={() => go(index + 1)} />
    </div>
  );
}
