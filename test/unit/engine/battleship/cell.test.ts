import fc from 'fast-check';
import {
  cellLabel,
  cellName,
  CELLS,
  parseCell,
} from '../../../../src/rulesets/battleship/rules/cell';
import { BATTLESHIP_REFUSALS } from '../../../../src/rulesets/battleship/rules/types';
import { Refusal } from '../../../../src/rulesets/kit/rules/refusal';
import examples from './cells.json';

describe('a typed cell', () => {
  test.each([
    ...examples.read.map(({ typed, cell }) => [typed, cell]),
    ['\u00a0Б\u202f4\u00a0', 'B4'],
    ['\ufeffB\u200b4\u200e', 'B4'],
    ['A1\u00ad0', 'A10'],
    ['Ｂ－４', 'B4'],
    ['ｊ１０', 'J10'],
    ['b04', 'B4'],
    ['10-к', 'J10'],
    ['4 B', 'B4'],
    ['(b, 4).', 'B4'],
    ['b4?!…', 'B4'],
    ['b4\r\n', 'B4'],
    ['k10', 'J10'],
    ['E1', 'E1'],
    ['и1', 'I1'],
    ...[...'-‐‑‒–—―−_:/'].map((dash) => [`Д${dash}7`, 'E7']),
    ...['""', "''", '„“', '“”', '‘’', '‹›', '``', '´´', 'ʼʼ', '「」'].map(([open, close]) => [
      `${open}Д7${close}`,
      'E7',
    ]),
  ])('%j is %s', (typed, cell) => {
    expect(cellName(parseCell(typed))).toBe(cell);
  });

  test.each([
    ...examples.refused.map(({ typed, rule, says }) => [typed, rule, says]),
    ['и\u03065', 'column-skipped', 'no column Й'],
    ['Е\u03081', 'column-skipped', 'no column Ё'],
    ['н2', 'cyrillic-lookalike', 'Latin H'],
    ['І2', 'cyrillic-lookalike', 'Latin I'],
    ['r2', 'latin-lookalike', 'Cyrillic Г'],
    ['Β4', 'foreign-letter', 'Β'],
    ['L1', 'column-off-board', 'end at J'],
    ['Л1', 'column-off-board', 'no column Л'],
    ['A0', 'row-off-board', 'no row 0'],
    [`A${'9'.repeat(5000)}`, 'row-off-board', 'no such row'],
    ['A1O', 'letter-for-digit', 'letter O'],
    ['бз', 'letter-for-digit', 'letter З'],
    ['6-10', 'digit-for-letter', 'looks like Б'],
    ['45', 'column-missing', 'no column letter'],
    ['Б', 'row-missing', 'row number'],
    ['', 'cell-empty', 'No cell'],
    [' - ', 'cell-empty', 'No cell'],
    ['A1-A4', 'several-cells', 'one cell'],
    ['A1 0', 'cell-unreadable', 'one letter and one number'],
    ['A1.5', 'cell-unreadable', 'one letter and one number'],
    ['AB4', 'cell-unreadable', 'one letter and one number'],
    ['A\u00001', 'cell-unreadable', 'U+0000'],
    ['A1\ud800', 'cell-unreadable', 'U+D800'],
  ])('refusal %#: names its cause', (typed, rule, says) => {
    expect(parseCell(typed)).toMatchObject({
      code: 'bad-cell',
      detail: expect.stringContaining(says),
      breach: { rule, cells: [] },
    });
  });

  test('every name and label reads back as its cell', () => {
    expect(CELLS.map(cellName).map(parseCell)).toEqual(CELLS);
    expect(CELLS.map(cellLabel).map(parseCell)).toEqual(CELLS);
    expect([0, 31, 99].map(cellLabel)).toEqual(['А-1', 'Б-4', 'К-10']);
  });

  test('any text gives a cell, or a short refusal free of control characters', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 400, size: 'max' }),
      fc.string({ unit: fc.constantFrom(...'AbЙк013 -\n\u001b\u202e'), maxLength: 5 }),
    );
    const property = fc.property(text, (typed) => {
      const cell = parseCell(typed);
      if (!(cell instanceof Refusal)) return CELLS.includes(cell);
      return /^\P{C}{10,200}$/u.test(cell.detail) && BATTLESHIP_REFUSALS.includes(cell.breach.rule);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
