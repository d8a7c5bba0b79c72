import type { JSX } from 'preact';
import type { Game } from '../api/game';
import { defineWords } from '../lib/i18n';
import { Tick } from '../ui/form';
import './house-rules.css';
import type { HouseRule } from './kit/ruleset';
import { findRuleset } from './registry';

interface Props {
  readonly game: Pick<Game, 'ruleset' | 'houseRules'>;
  /** A badge names a house rule. A note explains it too. */
  readonly look: 'badge' | 'note';
}

/** How a game departs from the usual rules. Nothing, if it does not. */
export function HouseRules({ game, look }: Props): JSX.Element {
  const fields: Record<string, unknown> = game.houseRules;
  const inForce = findRuleset(game.ruleset)?.houseRules.filter(({ sets }) =>
    Object.entries(sets).every(([field, value]) => fields[field] === value),
  );
  return (
    <>
      {inForce?.map((rule, index) => (
        <Mention key={index} rule={rule} look={look} />
      ))}
    </>
  );
}

function Mention({ rule, look }: { rule: HouseRule; look: Props['look'] }): JSX.Element {
  const { name, explanation } = rule.useWords();
  const title = useWords().title(name);
  return look === 'badge' ? (
    <span class="badge house-rule" title={explanation}>
      {title}
    </span>
  ) : (
    <p class="house-rule">
      <b>{title}.</b> {explanation}
    </p>
  );
}

interface FieldProps {
  readonly rule: HouseRule;
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
}

/** A house rule as an option of a form. */
export function HouseRuleField({ rule, checked, onChange }: FieldProps): JSX.Element {
  const { name, explanation } = rule.useWords();
  return (
    <div>
      <Tick label={useWords().title(name)} checked={checked} onChange={onChange} />
      <p class="small muted">{explanation}</p>
    </div>
  );
}

const useWords = defineWords({
  en: { title: (name: string) => `House rule: ${name}` },
  ru: { title: (name) => `Особое правило: ${name}` },
});
