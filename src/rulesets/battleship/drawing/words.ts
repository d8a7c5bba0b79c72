import type { Language, Phrase } from '../../kit/drawing/words';
import { ASCII_COLUMNS, cellLabel, cellName, CELLS, RUSSIAN_COLUMNS } from '../rules/cell';
import type { Cell } from '../rules/types';

export const COLUMNS: Phrase<readonly string[]> = { en: ASCII_COLUMNS, ru: RUSSIAN_COLUMNS };
export const NO_FLEET: Phrase = { en: 'not placed yet', ru: 'флот не расставлен' };
export const ALL_SUNK: Phrase = { en: 'fleet sunk', ru: 'флот потоплен' };

const CELL_NAMES = CELLS.map(cellName);

/** The cell of a name as views spell it. */
export const cellNamed = (name: string): Cell => CELL_NAMES.indexOf(name);

export const calledOut = (name: string, language: Language): string =>
  ({ en: name, ru: cellLabel(cellNamed(name)) })[language];
