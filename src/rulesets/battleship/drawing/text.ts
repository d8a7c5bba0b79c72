import { type Layout, widthOf } from '../../kit/drawing/columns';
import type { Scene } from '../../kit/drawing/renderer';
import type { Language, Phrase } from '../../kit/drawing/words';
import type { BattleshipView, BoardView } from '../rules/types';
import { COLUMNS, NO_FLEET } from './words';

const BOARD_WIDTH = 28;

const AFLOAT: Phrase = { en: 'afloat', ru: 'на плаву' };
const LEGEND: Phrase<string[]> = {
  en: ['S deck  o miss  x hit', '# sunk  * safe'],
  ru: ['S палуба  o мимо  x ранен', '# потоплен  * пусто'],
};

export function battleshipText(
  { state, names, language }: Scene<BattleshipView>,
  layout: Layout,
): string[] {
  const [left, right] = state.boards.map((board) => boardLines(board, names[board.seat], language));
  if (layout === 'narrow') return [...left, '', ...right, '', ...LEGEND[language]];
  const width = Math.max(BOARD_WIDTH, widthOf(left[0]) + 2);
  return [
    ...left.map((line, row) => line + ' '.repeat(width - widthOf(line)) + right[row]),
    '',
    LEGEND[language].join('  '),
  ];
}

function boardLines(board: BoardView, name: string, language: Language): string[] {
  const afloat = `${AFLOAT[language]}: ${board.afloat.join('') || 0}`;
  return [
    `   ${name}`,
    `   ${COLUMNS[language].join(' ')}`,
    ...board.grid.map((row, index) => `${String(index + 1).padStart(2)} ${[...row].join(' ')}`),
    `   ${board.placed ? afloat : NO_FLEET[language]}`,
  ];
}
