import type { JSX } from 'preact';
import type { Game } from '../../api/game';
import type { Ruleset } from '../../rulesets/kit/ruleset';
import { useWords } from './words';

interface Props {
  readonly game: Game;
  readonly ruleset: Ruleset;
  readonly open?: boolean;
}

export function Brief({ game, ruleset, open }: Props): JSX.Element {
  return (
    <details class="card brief" open={open}>
      <summary>{useWords().rules}</summary>
      <ul>
        {ruleset.useBrief(game).map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
      </ul>
    </details>
  );
}
