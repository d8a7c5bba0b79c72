import type { JSX } from 'preact';
import type { Ruleset } from '../../rulesets/kit/ruleset';
import { useWords } from './words';

export function Brief({ ruleset, open }: { ruleset: Ruleset; open?: boolean }): JSX.Element {
  return (
    <details class="card brief" open={open}>
      <summary>{useWords().rules}</summary>
      <ul>
        {ruleset.useWords().brief.map((rule) => (
          <li key={rule}>{rule}</li>
        ))}
      </ul>
    </details>
  );
}
