import type { JSX } from 'preact';
import type { Review } from '../../../api/game';
import type { ReviewWords } from '../../../rulesets/kit/ruleset';
import { SLIPS } from './moments';
import { useWords } from './words';

interface Props {
  readonly review: Review;
  readonly names: readonly string[];
  /** The seat that comes first. */
  readonly near: number;
  readonly reviewWords: ReviewWords;
}

/** How well each player chose, and how chance treated them. */
export function Scorecards({ review, names, near, reviewWords }: Props): JSX.Element {
  const words = useWords();
  return (
    <ul class="scorecards">
      {[near, 1 - near].map((seat) => {
        const { accuracy, luck } = review.players[seat];
        const choices = review.moves.filter(
          (move) => move.seat === seat && move.verdict !== 'forced',
        );
        const slips = SLIPS.flatMap((slip) => {
          const count = choices.filter(({ verdict }) => verdict === slip).length;
          return count > 0 ? words.slips[slip](count).replace(' ', '\u00a0') : [];
        });
        const [headline, detail] = reviewWords.luck(luck);
        const judged = choices.length > 0;
        return (
          <li key={seat} class="card">
            <h3 title={names[seat]}>{names[seat]}</h3>
            <p>
              {judged && (
                <b>
                  <span class="accuracy">{Math.round(100 * accuracy)}%</span> {words.accuracy}
                </b>
              )}
              {judged ? slips.join(', ') || words.noSlips : words.noChoices}
            </p>
            <p>
              <b>{headline}</b> {detail}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
