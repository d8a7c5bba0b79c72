import type { JSX } from 'preact';
import type { Candidate, ReviewedMove } from '../../../api/game';
import { formatChance } from '../../../lib/i18n';
import type { ReviewWords } from '../../../rulesets/kit/ruleset';
import { useWords } from './words';

const MOST_OPTIONS = 3;

interface Props {
  readonly reviewed: ReviewedMove;
  readonly candidates: readonly Candidate[];
  readonly reviewWords: ReviewWords;
}

/** The best few moves of a position, and the one that was played among them. */
export function Options({ reviewed, candidates, reviewWords }: Props): JSX.Element {
  const words = useWords();
  const name = ({ move }: Candidate): string => reviewWords.move(move);
  const others = candidates.filter((candidate) => name(candidate) !== name(reviewed));
  const shown = [reviewed, ...others.slice(0, MOST_OPTIONS)].sort((a, b) => b.value - a.value);
  return (
    <table class="options small">
      <caption>{reviewWords.value}</caption>
      <tbody>
        {shown.map((option) => (
          <tr key={name(option)} class={option === reviewed ? 'played' : undefined}>
            <th scope="row">
              {name(option)} {option === reviewed && <span class="badge">{words.played}</span>}
            </th>
            <td>{formatChance(option.value)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
