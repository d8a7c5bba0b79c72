import { list, object, text } from '../../kit/rules/published';
import type { Ruleset } from '../../kit/rules/ruleset';
import { ladyaRules } from './rules';
import { stats } from './stats';
import { DEFAULT_HOUSE_RULES, LADYA_REFUSALS, type LadyaTypes } from './types';

const WITH_WAKE_STEP = ladyaRules({ wakeStep: true });
const WITHOUT_WAKE_STEP = ladyaRules({ wakeStep: false });

export const ladya: Ruleset<LadyaTypes> = {
  name: 'Ladya',
  russianName: 'Ладья',
  versions: [{ rulesFor: ({ wakeStep }) => (wakeStep ? WITH_WAKE_STEP : WITHOUT_WAKE_STEP) }],
  houseRules: { defaults: DEFAULT_HOUSE_RULES, choices: { wakeStep: [true, false] } },
  moveTypes: ['sail'],
  moveEventTypes: ['sailed'],
  moveReaders: {
    'opening-thrown': null,
    'dice-thrown': null,
    passed: null,
    sailed: ({ steps }) => ({
      move: {
        type: 'sail',
        steps: list(steps, 'steps').map((step) => {
          const { from, to } = object(step, 'step');
          return { from: text(from, 'from'), to: text(to, 'to') };
        }),
      },
    }),
  },
  refusals: LADYA_REFUSALS,
  reasons: ['crew-captured'],
  stats,
};
