import type { Ruleset } from '../../kit/rules/ruleset';
import { ladyaRules } from './rules';
import { stats } from './stats';
import { DEFAULT_HOUSE_RULES, type LadyaTypes } from './types';

const WITH_WAKE_STEP = ladyaRules({ wakeStep: true });
const WITHOUT_WAKE_STEP = ladyaRules({ wakeStep: false });

export const ladya: Ruleset<LadyaTypes> = {
  name: 'Ladya',
  russianName: 'Ладья',
  versions: [{ rulesFor: ({ wakeStep }) => (wakeStep ? WITH_WAKE_STEP : WITHOUT_WAKE_STEP) }],
  houseRules: { defaults: DEFAULT_HOUSE_RULES, choices: { wakeStep: [true, false] } },
  moveTypes: ['sail'],
  moveEventTypes: ['sailed'],
  reasons: ['crew-captured'],
  stats,
};
