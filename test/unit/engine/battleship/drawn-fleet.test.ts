import { seededRandom } from '../../../../src/platform/primitives/random';
import { battleshipText } from '../../../../src/rulesets/battleship/drawing/text';
import { parseGrid } from '../../../../src/rulesets/battleship/rules/grid';
import { randomFleet } from '../../../../src/rulesets/battleship/rules/random-fleet';
import { fleetView } from '../../../../src/rulesets/battleship/rules/view';
import { Refusal } from '../../../../src/rulesets/kit/rules/refusal';
import { EDGE_GRID, GRID } from './table';

const random = seededRandom(1);
const GRIDS = [
  GRID,
  EDGE_GRID,
  ...Array.from({ length: 8 }, () => fleetView(randomFleet(random)).grid),
];

const LATIN = [...'ABCDEFGHIJ'];
const NUMBERS = LATIN.map((_, index) => String(index + 1));
const EMPTY = LATIN.map(() => '..........');

const cells = (grid, deck = 'S', water = '.') =>
  grid.map((row) => [...row].map((mark) => (mark === 'S' ? deck : water)));
const draw = (grid, deck, water, gap = '') => cells(grid, deck, water).map((row) => row.join(gap));
const labelled = (table, top = LATIN, side = NUMBERS) => [
  ['', ...top],
  ...table.map((row, index) => [side[index], ...row]),
];
const aligned = (table) => table.map(([label, ...row]) => [label.padStart(2), ...row].join(' '));
const numbered = (lines, after) =>
  lines.map((line, row) => NUMBERS[row].padStart(2) + after + line);
const trimmed = (lines) => lines.map((line) => line.trimEnd());
const transposed = (table) => table.map((_, column) => table.map((row) => row[column]));
const markdown = (table, rule = '---') =>
  table
    .toSpliced(
      1,
      0,
      table[0].map(() => rule),
    )
    .map((row) => `| ${row.join(' | ')} |`);

/** Draws each ship with a mark of its own choosing. */
const byShip = (grid, markOf) => {
  const table = cells(grid, '', '0');
  (parseGrid(grid) as number[][]).forEach((ship, index) => {
    for (const cell of ship) table[Math.floor(cell / 10)][cell % 10] = markOf(ship, index);
  });
  return table;
};

const printed = (grids, language = 'en') => [
  'Battleship: anna – boris',
  '',
  ...battleshipText(
    {
      state: { boards: grids.map((grid, seat) => ({ seat, grid, placed: true, afloat: [4, 1] })) },
      names: ['anna', 'A1'],
      language,
    },
    'wide',
  ),
  '',
  'anna to move',
];

const MARKS = ['S~', '#-', 'X_', 'o.', 'Oo', '01', '.#', '*.', '■□', '|,', '+=', '🚢🌊'];

test.each([
  ...MARKS.map((marks) => [`the marks ${marks}`, (grid) => draw(grid, ...marks)]),
  [
    'emoji of several code points',
    (grid) => draw(grid, '🏴‍☠️', '⬜️').with(0, draw(grid, '🏴‍☠️', '⬜')[0]),
  ],
  ['words for marks', (grid) => draw(grid, 'true', 'false', ', ')],
  ['sizes', (grid) => byShip(grid, (ship) => ship.length).map((row) => row.join(''))],
  [
    'a letter for each ship',
    (grid) => byShip(grid, (_, at) => LATIN[at]).map((row) => row.join('')),
  ],
  ['a number for each ship', (grid) => byShip(grid, (_, at) => at + 1).map(String)],
  ['spaces for water', (grid) => draw(grid, 'X', ' ')],
  ['spaces, the trailing ones lost', (grid) => trimmed(draw(grid, 'X', ' '))],
  ['spaces in one string', (grid) => [`\n${draw(grid, 'X', ' ').join('\r\n')}\r\n`]],
  ['spaces under letters', (grid) => trimmed(aligned(labelled(cells(grid, '#', ' '))))],
  ['spaces beside numbers', (grid) => numbered(draw(grid, 'X', ' '), ' ')],
  [
    'spaces in a frame',
    (grid) => [
      '┌────────────┐',
      ...draw(grid, 'X', ' ').map((row) => `│ ${row} │`),
      '└────────────┘',
    ],
  ],
  ['letters and numbers', (grid) => aligned(labelled(cells(grid)))],
  ['Russian letters alone', (grid) => ['абвгдежзик', ...grid]],
  ['numbers with dots', (grid) => numbered(grid, '. ')],
  ['numbers that run into digits', (grid) => numbered(draw(grid, '1', '0'), '')],
  ['numbers from 0, on the right', (grid) => grid.map((row, index) => `${row} ${index}`)],
  [
    'labels on every side',
    (grid) => [
      LATIN.join(''),
      ...numbered(grid, '|').map((row, at) => `${row}|${at + 1}`),
      LATIN.join(''),
    ],
  ],
  ['numbers both ways', (grid) => aligned(labelled(cells(grid), NUMBERS))],
  [
    'dashes in a frame of dashes',
    (grid) => ['+----------+', ...draw(grid, 'S', '-').map((row) => `|${row}|`), '+----------+'],
  ],
  [
    'a frame of deck marks',
    (grid) => ['#'.repeat(12), ...draw(grid, '#', '.').map((row) => `#${row}#`), '#'.repeat(12)],
  ],
  ['a code fence', (grid) => ['```text', ...grid, '```']],
  ['Markdown with empty cells', (grid) => markdown(labelled(cells(grid, 'X', ' ')))],
  ['Markdown with dashes', (grid) => markdown([LATIN, ...cells(grid, 'X', '-')], '-')],
  ['CSV with empty cells', (grid) => draw(grid, 'x', '', ',')],
  ['CSV with labels', (grid) => labelled(cells(grid, '1', '')).map((row) => row.join(';'))],
  ['quoted CSV', (grid) => labelled(cells(grid)).map((row) => `"${row.join('","')}"`)],
  ['cells copied from a spreadsheet', (grid) => [`${draw(grid, 'x', '', '\t').join('\r\n')}\r\n`]],
  ['JSON', (grid) => [JSON.stringify(cells(grid, 1, 0))]],
  ['one line', (grid) => [grid.join('')]],
  ['upside down', (grid) => aligned(labelled(cells(grid).reverse(), LATIN, NUMBERS.toReversed()))],
  ['mirrored', (grid) => ['JIHGFEDCBA', ...cells(grid).map((row) => row.reverse().join(''))]],
  ['transposed', (grid) => aligned(labelled(transposed(cells(grid)), NUMBERS, LATIN))],
  ['board.txt', (grid) => [printed([grid, EMPTY]).join('\n')]],
  ['board.txt in Russian, from the second seat', (grid) => printed([EMPTY, grid], 'ru')],
  [
    'board.txt in play',
    (grid) =>
      printed([
        grid
          .join()
          .replace('S', '#')
          .replace('S', 'x')
          .replace('.', '*')
          .replace('.', 'o')
          .split(','),
        EMPTY.with(0, '#*o.......'),
      ]),
  ],
])('a fleet is read from %s', (_, write) => {
  for (const grid of GRIDS) expect(fleetView(parseGrid(write(grid))).grid).toEqual(grid);
});

test.each([
  ['numbers along the top alone', [NUMBERS.join(' '), ...GRID], 'which way round'],
  ['letters both ways', aligned(labelled(cells(GRID), LATIN, LATIN)), 'which way round'],
  ['headings that disagree', ['ABCDEFGHIJ', ...GRID, 'JIHGFEDCBA'], 'which way round'],
  ['letters out of order', aligned(labelled(cells(GRID), [...'BACDEFGHIJ'])), 'has 11 lines'],
  ['numbers out of order', aligned(labelled(cells(GRID), LATIN, NUMBERS.toSorted())), 'in order'],
  ['a title', ['Upside down:', ...GRID], 'has 11 lines'],
  ['a short row among labels', numbered(GRID.with(3, '.........'), ' '), 'Row 4 has 9'],
  ['spaces, the empty rows lost', trimmed(draw(GRID, 'X', ' ')).slice(0, 5), 'ten rows'],
  ['spaces between blank lines', ['', ...trimmed(draw(GRID, 'X', ' '))], 'more than one place'],
  ['two fleets', printed([GRID, EDGE_GRID]), 'Send only one'],
  [
    'sizes that touch',
    ['2221.333..', '', '333.22.22.', '', '22.1.1.1.1', '', '', '', '', ''],
    'touch',
  ],
])('a drawing with %s is refused', (_, grid, cause) => {
  expect(parseGrid(grid)).toBeInstanceOf(Refusal);
  expect(parseGrid(grid)).toMatchObject({ detail: expect.stringContaining(cause) });
});
