import { REFUSAL_WORDS } from '../../../../src/rulesets/battleship/rules/refusal-words';
import { defineWords } from '../../lib/i18n';

/** By a refusal's `rule`. */
export const useRefusals = defineWords(REFUSAL_WORDS);
