import { folded } from '../../kit/rules/notation';
import type { Refusal } from '../../kit/rules/refusal';
import { holeNamed, MIDDLE_HOLES, SIDE_HOLES } from './board';
import { badHole } from './refusals';
import type { Hole } from './types';

/** On a Russian keyboard: the same-looking а and м, and б or (as a capital, like B) в. */
const ROW_BY_LETTER: Partial<Record<string, string>> = {
  a: 'a',
  m: 'm',
  b: 'b',
  а: 'a',
  м: 'm',
  б: 'b',
  в: 'b',
};

const LETTER_AND_NUMBER = /^(?:(\p{L}) ?(\d+)|(\d+) ?(\p{L}))$/u;

/** Reads a hole as people type it: any case, spaces and punctuation, either keyboard. */
export function parseHole(text: string): Hole | Refusal {
  const typed = folded(text)
    .replace(/[\s\p{P}`\u2212]+/gu, ' ')
    .trim();
  const match = LETTER_AND_NUMBER.exec(typed);
  if (!match) {
    return badHole('hole-unreadable', 'A hole is a row, a, m or b, and a number, such as m4.');
  }

  const letter = match[1] ?? match[4];
  const row = ROW_BY_LETTER[letter];
  if (!row) return badHole('hole-off-board', `There is no row ${letter}: the rows are a, m and b.`);
  const hole = holeNamed(`${row}${Number(match[2] ?? match[3])}`);
  if (hole >= 0) return hole;
  const last = row === 'm' ? MIDDLE_HOLES : SIDE_HOLES;
  return badHole('hole-off-board', `Row ${row} runs from ${row}1 to ${row}${last}.`);
}
