import type { Language, Phrase } from '../../kit/drawing/words';
import { ASCII_COLUMNS, cellLabel, cellNamed, RUSSIAN_COLUMNS } from '../rules/cell';

export const COLUMNS: Phrase<readonly string[]> = { en: ASCII_COLUMNS, ru: RUSSIAN_COLUMNS };
export const NO_FLEET: Phrase = { en: 'not placed yet', ru: 'флот не расставлен' };
export const ALL_SUNK: Phrase = { en: 'fleet sunk', ru: 'флот потоплен' };

export const calledOut = (name: string, language: Language): string =>
  ({ en: name, ru: cellLabel(cellNamed(name)) })[language];
