import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { fleetCommitment } from '../../../../src/rulesets/battleship/rules/commitment';
import { parseShips } from '../../../../src/rulesets/battleship/rules/fleet';
import { parseGrid } from '../../../../src/rulesets/battleship/rules/grid';
import { fleetView } from '../../../../src/rulesets/battleship/rules/view';
import { EDGE_GRID, GRID, rows, SHIPS, shipsOf } from './table';

const refusal = (rule, cells, says = '') => ({
  code: 'illegal-fleet',
  detail: expect.stringContaining(says),
  breach: { rule, cells: cells ? cells.split(' ') : [] },
});

/** A picture of the top rows, with open water below. */
const top = (picture) => GRID.map((_, row) => rows(picture)[row] ?? '..........');
const redrawn = (deck, water) =>
  GRID.map((row) => [...row].map((mark) => (mark === 'S' ? deck : water)).join(''));

describe('a fleet given as ships', () => {
  test('comes out the same in whatever order its ships and cells are given', () => {
    const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
    const fleets = fc.tuple(...SHIPS.map(shuffled)).chain(shuffled);
    const property = fc.property(fleets, (ships) => {
      expect(parseShips(ships)).toEqual(parseGrid(GRID));
      expect(fleetView(parseShips(ships))).toEqual({ ships: SHIPS, grid: GRID });
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test('may mix the alphabets', () => {
    expect(parseShips(SHIPS.with(0, ['а1', 'Б-1', 'c1', '1г']))).toEqual(parseShips(SHIPS));
  });

  test.each([
    ['a list', (first, last) => [first, last]],
    ['a list, backwards', (first, last) => [last, first]],
    ['a range', (first, last) => [`${first}-${last}`]],
    ['a range with dashes of its own', (...ends) => [ends.join(' – ').replace(/\d+/g, '-$&')]],
  ])('may give the ends of each ship as %s', (_, write) => {
    const fleet = parseGrid(EDGE_GRID);
    expect(parseShips(fleetView(fleet).ships.map((it) => write(it[0], it.at(-1))))).toEqual(fleet);
  });

  test.each([
    ['A7 D10', 'ship-not-straight', 'A7 D10'],
    ['A8-E8', 'ship-too-long', 'A8 B8 C8 D8 E8'],
    ['A8 B8 C8 C9', 'ship-not-straight', 'A8 B8 C8 C9'],
    ['A7 B8 C9 D10', 'ship-not-straight', 'A7 B8 C9 D10'],
    ['I8 J8 A9 B9', 'ship-not-straight', 'I8 J8 A9 B9'],
    ['A8 B8 C8 E8', 'ship-has-gap', 'A8 B8 C8 E8'],
    ['A7 A8 A10', 'ship-has-gap', 'A7 A8 A10'],
    ['A8 B8 C8 б8', 'ship-repeats-cell', 'B8'],
    ['A8 B8 C8 D8 E8', 'ship-too-long', 'A8 B8 C8 D8 E8'],
    ['J5 J6 J7 J8', 'ships-overlap', 'J5'],
    ['J6 J7 J8 J9', 'ships-touch', 'J5 J6'],
    ['B1 C1 D1 E1', 'ships-touch', 'E1 F1'],
    ['A8', 'wrong-ship-sizes', 'D5 F5 H5 J5 A8'],
  ])('with %s for its battleship breaks %s', (ship, rule, cells) => {
    expect(parseShips(SHIPS.with(0, ship.split(' ')))).toMatchObject(refusal(rule, cells));
  });

  test('may not touch at a corner', () => {
    expect(parseShips(SHIPS.with(6, ['C6']))).toMatchObject(refusal('ships-touch', 'B5 C6'));
  });

  test('has no eleventh ship, and none missing or empty', () => {
    expect(parseShips([...SHIPS, ...shipsOf('A10')])).toMatchObject(
      refusal('wrong-ship-count', 'D5 F5 H5 J5 A10', '1-deck ships: 5 instead of 4'),
    );
    expect(parseShips(SHIPS.slice(1))).toMatchObject(
      refusal('wrong-ship-count', '', '4-deck ships: 0 instead of 1'),
    );
    expect(parseShips([])).toMatchObject(refusal('wrong-ship-count', ''));
    expect(parseShips(SHIPS.with(2, []))).toMatchObject(refusal('ship-empty', '', 'Ship 3'));
  });

  test('says which cell it could not read', () => {
    expect(parseShips(SHIPS.with(1, ['F1', 'Й1', 'H1']))).toMatchObject({
      code: 'bad-cell',
      detail: expect.stringMatching(/^Ship 2, cell 2: .*Й/),
      breach: { rule: 'column-skipped' },
    });
  });
});

describe('a fleet given as a grid', () => {
  test('may lie along the last row and column; opposite edges do not touch', () => {
    const { ships, grid } = fleetView(parseGrid(EDGE_GRID));
    expect(grid).toEqual(EDGE_GRID);
    expect(ships.slice(0, 2)).toEqual(shipsOf('G10 H10 I10 J10, J1 J2 J3'));
    expect(parseShips(ships)).toEqual(parseGrid(EDGE_GRID));
  });

  test.each([
    ...[...'sXx#1Хх×Ｘ'].map((deck) => [`${deck} for a deck`, redrawn(deck, '.')]),
    ...[...'0·oOо'].map((water) => [`${water} for water`, redrawn('X', water)]),
    ['spaces between cells', GRID.map((row) => [...row].join(' \u00a0'))],
    ['bars between cells', GRID.map((row) => `|${[...row].join('|')}|`)],
    ['indents and carriage returns', GRID.map((row) => `\t${row}\u200b\r`)],
    ['a blank last line', [...GRID, '']],
    ['all rows in one string', [GRID.join('\r\n')]],
    ['dots turned into an ellipsis', GRID.map((row) => row.replaceAll('...', '…'))],
    ['a miss left in from a copied board', GRID.with(9, 'o.........')],
  ])('reads %s', (_, grid) => {
    expect(parseGrid(grid)).toEqual(parseShips(SHIPS));
  });

  test.each([
    [GRID.slice(1), refusal('grid-row-count', '', 'has 9')],
    [
      GRID.with(1, '.........'),
      refusal('grid-row-length', 'A2 B2 C2 D2 E2 F2 G2 H2 I2 J2', 'Row 2 has 9'),
    ],
    [GRID.with(9, '..?......?'), refusal('grid-unknown-mark', 'C10 J10', '"?" at C10')],
    [GRID.with(9, '\u001b.........'), refusal('grid-unknown-mark', 'A10', 'U+001B')],
    [GRID.with(4, 'SS.o.o.o.o'), refusal('grid-letter-o', 'D5 F5 H5 J5', 'marks a miss')],
    [redrawn('.', '.'), refusal('wrong-ship-count', '')],
    [
      top(`SSSS.SSS..
           ..........
           SSS.SS.SS.
           ..........
           SS...S.S.S
           ..S.......`),
      refusal('ships-touch', 'B5 C6'),
    ],
    [
      top(`SSSSSSS...
           ..........
           SSS.SS.SS.
           ..........
           SS.S.S.S.S`),
      refusal('ships-touch', 'A1 B1 C1 D1 E1 F1 G1'),
    ],
    [
      top(`SSSS.SSS..
           ..........
           SSS.SS.SS.
           ..........
           SS...S.S.S
           S.........`),
      refusal('ships-touch', 'A5 B5 A6'),
    ],
    [
      top(`SSSS....SS
           .........S
           SSS.SS....
           ..........
           SS.S.S.S.S
           ..........
           SS........`),
      refusal('ship-not-straight', 'I1 J1 J2'),
    ],
  ])('refusal %#: names its cause', (grid, expected) => {
    expect(parseGrid(grid)).toMatchObject(expected);
  });
});

test('a commitment hashes the salt and the board as ones and zeros', () => {
  const text = `c0ffee:${redrawn('1', '0').join('')}`;
  const expected = createHash('sha256').update(text).digest('hex');
  expect(fleetCommitment(parseGrid(GRID), 'c0ffee')).toBe(expected);
});
