import type { Phrase } from '../../kit/drawing/words';
import type { LadyaHouseRules } from '../rules/types';

export const STERN: Phrase = { en: 'stern', ru: 'корма' };
export const BOW: Phrase = { en: 'bow', ru: 'нос' };
export const DICE: Phrase = { en: 'Dice', ru: 'Кости' };
export const NO_CREW: Phrase = { en: 'crew captured', ru: 'вся команда взята' };

const NO_WAKE_STEP: Phrase = {
  en: 'House rule: an A only wakes, and the sailor leaps the other die.',
  ru: 'Особое правило: A только будит, матрос идёт по второй кости.',
};

export const houseRuleWords = ({ wakeStep }: LadyaHouseRules): Phrase[] =>
  wakeStep ? [] : [NO_WAKE_STEP];
