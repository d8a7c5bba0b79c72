import type { Phrase } from '../../../modules/boards/words';

export const STERN: Phrase = { en: 'stern', ru: 'корма' };
export const BOW: Phrase = { en: 'bow', ru: 'нос' };
export const DICE: Phrase = { en: 'Dice', ru: 'Кости' };
