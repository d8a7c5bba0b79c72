import type { JSX } from 'preact';
import type { Schemas } from '../../api/client';
import type { RulesetId } from '../../api/game';
import { defineWords } from '../../lib/i18n';
import { RulesetBanner } from '../../rulesets/art';
import { HouseRuleField } from '../../rulesets/house-rules';
import type { HouseRule } from '../../rulesets/kit/ruleset';
import { RULESET_IDS, RULESETS, useRulesetWords } from '../../rulesets/registry';
import { Choice } from '../../ui/form';

export interface RulesChoice {
  readonly ruleset: RulesetId;
  readonly houseRules: readonly HouseRule[];
}

export const termsOf = ({
  ruleset,
  houseRules,
}: RulesChoice): Pick<Schemas['NewGame'], 'ruleset' | 'houseRules'> => ({
  ruleset,
  houseRules: Object.fromEntries(houseRules.flatMap(({ sets }) => Object.entries(sets))),
});

interface Props {
  readonly rules: RulesChoice;
  readonly onChange: (rules: RulesChoice) => void;
}

/** The choice of a ruleset, and of its house rules. */
export function RulesFields({ rules: { ruleset, houseRules }, onChange }: Props): JSX.Element {
  const rulesetNames = useRulesetWords('name');
  const blurbs = useRulesetWords('blurb');
  return (
    <>
      <Choice
        look="cards"
        label={useWords().game}
        value={ruleset}
        onChange={(id) => onChange({ ruleset: id, houseRules: [] })}
        options={RULESET_IDS.map((id) => [
          id,
          <>
            <RulesetBanner ruleset={id} />
            <b>{rulesetNames[id]}</b>
            <span class="small muted">{blurbs[id]}</span>
          </>,
        ])}
      />
      {RULESETS[ruleset].houseRules.map((rule, index) => (
        <HouseRuleField
          key={`${ruleset}/${index}`}
          rule={rule}
          checked={houseRules.includes(rule)}
          onChange={(wanted) =>
            onChange({
              ruleset,
              houseRules: wanted ? [...houseRules, rule] : houseRules.filter((one) => one !== rule),
            })
          }
        />
      ))}
    </>
  );
}

const useWords = defineWords({ en: { game: 'Game' }, ru: { game: 'Игра' } });
