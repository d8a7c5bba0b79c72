import type { JSX } from 'preact';
import type { RulesetId } from '../api/game';
import { defineWords } from '../lib/i18n';
import { Choice } from '../ui/form';
import { RULESET_IDS, useRulesetWords } from './registry';

interface Props {
  readonly value: RulesetId;
  readonly onChange: (ruleset: RulesetId) => void;
}

/** Chooses the game on a page that shows one at a time. */
export function RulesetFilter(props: Props): JSX.Element {
  const names = useRulesetWords('name');
  const options = RULESET_IDS.map((id) => [id, names[id]] as const);
  return <Choice look="filter" label={useWords().game} options={options} {...props} />;
}

const useWords = defineWords({ en: { game: 'Game' }, ru: { game: 'Игра' } });
