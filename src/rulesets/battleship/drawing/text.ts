import type { Scene } from '../../kit/drawing/renderer';
import type { Language, Phrase } from '../../kit/drawing/words';
import type { BattleshipView, BoardView } from '../rules/types';
import { COLUMNS, NO_FLEET } from './words';

const BOARD_WIDTH = 28;

const AFLOAT: Phrase = { en: 'afloat', ru: 'на плаву' };
const LEGEND: Phrase = {
  en: 'S deck  o miss  x hit  # sunk  * safe',
  ru: 'S палуба  o мимо  x ранен  # потоплен  * пусто',
};

/** Accents and marks of direction take no column of their own. */
const widthOf = (line: string): number => line.replace(/[\p{Mn}\p{Cf}]/gu, '').length;

export function battleshipText({ state, names, language }: Scene<BattleshipView>): string[] {
  const [left, right] = state.boards.map((board) => boardLines(board, names[board.seat], language));
  const width = Math.max(BOARD_WIDTH, widthOf(left[0]) + 2);
  return [
    ...left.map((line, row) => line + ' '.repeat(width - widthOf(line)) + right[row]),
    '',
    LEGEND[language],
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
