import { DEFAULT_HOUSE_RULES } from '../../../../src/rulesets/ladya/rules/types';
import type { Game } from '../../api/game';
import { defineWords } from '../../lib/i18n';
import type { HouseRule } from '../kit/ruleset';

/** Whether a waking sailor leaps 1 for the `A` as well as the other die. */
export const hasWakeStep = ({ houseRules }: Game): boolean =>
  houseRules.wakeStep ?? DEFAULT_HOUSE_RULES.wakeStep;

export const SHORT_WAKE: HouseRule = {
  sets: { wakeStep: false },
  useWords: defineWords({
    en: {
      name: '“A” only wakes',
      explanation:
        'A waking sailor leaps the other die, not the sum: with A and III, 3 holes instead of 4.',
    },
    ru: {
      name: '«A» только будит',
      explanation:
        'Разбуженный матрос идёт на вторую кость, а не на сумму: при A и III — на 3 лунки вместо 4.',
    },
  }),
};
