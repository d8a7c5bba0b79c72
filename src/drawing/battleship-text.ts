import { ASCII_COLUMNS, RUSSIAN_COLUMNS } from '../engine/battleship/cell';
import type { BattleshipView, BoardView } from '../engine/battleship/types';
import type { Scene } from './artist';
import type { Language, Phrase } from './words';

const BOARD_WIDTH = 28;

const AFLOAT: Phrase = { en: 'afloat', ru: 'на плаву' };
const NO_FLEET: Phrase = { en: 'not placed yet', ru: 'флот не расставлен' };
const LEGEND: Phrase = {
  en: 'S deck  o miss  x hit  # sunk  * safe',
  ru: 'S палуба  o мимо  x ранен  # потоплен  * пусто',
};

export function battleshipText({ state, names, language }: Scene<BattleshipView>): string[] {
  const [left, right] = state.boards.map((board) => boardLines(board, names[board.seat], language));
  const width = Math.max(BOARD_WIDTH, left[0].length + 2);
  return [...left.map((line, row) => line.padEnd(width) + right[row]), '', LEGEND[language]];
}

function boardLines(board: BoardView, name: string, language: Language): string[] {
  const columns = language === 'ru' ? RUSSIAN_COLUMNS : ASCII_COLUMNS;
  const afloat = `${AFLOAT[language]}: ${board.afloat.join('') || 0}`;
  return [
    `   ${name}`,
    `   ${columns.join(' ')}`,
    ...board.grid.map((row, index) => `${String(index + 1).padStart(2)} ${[...row].join(' ')}`),
    `   ${board.placed ? afloat : NO_FLEET[language]}`,
  ];
}
