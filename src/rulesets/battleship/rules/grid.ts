import { Refusal } from '../../kit/rules/refusal';
import { cellAt, cellName, CELLS, SIDE } from './cell';
import { byPosition, CUTTERS, type Table } from './grid-cells';
import {
  type Axis,
  counting,
  cutLabels,
  hasMarks,
  type Heading,
  headingIn,
  printedBoards,
  type Rows,
  waysToTenRows,
  waysWithBlankRows,
} from './grid-lines';
import { fleetIn, LEGEND, NO_SHIPS } from './grid-marks';
import { illegalFleet } from './refusals';
import { plain, tidy } from './typed-text';
import type { Cell } from './types';

type Reading = Cell[][] | Refusal;

/** The cell that a place in the drawing stands for. */
type Locate = (row: number, column: number) => Cell;

/** What modifies an emoji: a joined second one, a skin tone or a keycap. */
const EMOJI_TAIL = /\u200d\p{Extended_Pictographic}|\p{Emoji_Modifier}|\u20e3/gu;
const CODE_FENCE = /^\s*```\w*\s*$/;

const isFleet = (reading: Reading): reading is Cell[][] => !(reading instanceof Refusal);

/**
 * Reads a legal fleet from a drawing. It finds the rows, cuts them into cells and tells decks from
 * water. Each step has several ways, and a wrong one next to never yields a legal fleet. Where it
 * could, by shifting every ship, all the ways are tried and must agree.
 */
export function parseGrid(typedRows: readonly string[]): Reading {
  const text = typedRows
    .join('\n')
    .replace(EMOJI_TAIL, '')
    .replaceAll('🔟', '10')
    .replace(/[│┃║]/g, '|');
  const reading = readText(tidy(text));
  // Where the two marks differ only in case, folding it leaves an empty sea.
  return reading === NO_SHIPS ? readText(plain(text)) : reading;
}

function readText(text: string): Reading {
  const lines = text.split(/\r?\n/).filter((line) => !CODE_FENCE.test(line));
  const boards = printedBoards(lines).sort((a, b) => inked(b) - inked(a));
  if (boards.length === 0) return readLines(lines);
  const detail = 'Both of these boards hold a whole fleet. Send only one of them.';
  return agreed(boards.map(readLines), illegalFleet('grid-row-length', detail));
}

const inked = (rows: readonly string[]): number => rows.join('').replaceAll('.', '').length;

function readLines(all: readonly string[]): Reading {
  const headings = all.flatMap((line) => headingIn(line) ?? []);
  const lines = all.filter((line) => !headingIn(line));
  const heading = headings.at(0);
  const refusals: Refusal[] = [];
  let uneven: Refusal | undefined;

  for (const rows of waysToTenRows(lines).map(cutLabels)) {
    const locate = orient(headings, rows);
    if (locate instanceof Refusal) return locate;
    const cuts = CUTTERS.map((cut) => cut(rows, heading));
    for (const tables of cuts.filter((it) => it.length > 0 && it.every(isSquare))) {
      const reading = readTables(tables, locate);
      if (isFleet(reading)) return reading;
      refusals.push(reading);
    }
    uneven ??= explainUneven(cuts.flat(), locate);
  }
  const last = readWithBlankRows(lines, headings);
  return isFleet(last) ? last : (refusals.at(0) ?? uneven ?? last);
}

function readWithBlankRows(lines: readonly string[], headings: readonly Heading[]): Reading {
  const tables: Table[] = [];
  const ways = waysWithBlankRows(lines).map(cutLabels);
  for (const rows of ways) tables.push(...byPosition(rows, headings.at(0)));
  if (tables.length === 0) {
    const detail =
      'A grid is ten rows, with nothing else but labels in their order and a frame; ' +
      `this one has ${lines.filter(hasMarks).length} lines with marks.`;
    return illegalFleet('grid-row-count', detail);
  }
  const locate = orient(headings, ways[0]);
  return locate instanceof Refusal ? locate : readTables(tables, locate);
}

/** Letters name columns and numbers name rows, along whichever side they are written. */
function orient(headings: readonly Heading[], { left, right }: Rows): Locate | Refusal {
  const tops = headings.map(({ axis }) => axis);
  const sides = [left, right].filter((axis) => axis !== undefined);
  const [top, side] = [tops.at(0), sides.at(0)];
  const differ = (axes: readonly Axis[]): boolean =>
    axes.some((it) => it.lettered !== axes[0].lettered || it.reversed !== axes[0].reversed);
  if (
    differ(tops) ||
    differ(sides) ||
    (top?.lettered && side?.lettered) ||
    (top && !top.lettered && !side)
  ) {
    const detail =
      'The labels do not tell which way round the board is. ' +
      'Put the letters along the top and the numbers down the side, or leave both out.';
    return illegalFleet('grid-row-count', detail);
  }
  const along = (axis: Axis | undefined, at: number): number =>
    axis?.reversed ? SIDE - 1 - at : at;
  return (row, column) =>
    side?.lettered
      ? cellAt(along(top, column), along(side, row))
      : cellAt(along(side, row), along(top, column));
}

const fullRows = (table: Table): number => table.filter((row) => row.length === SIDE).length;
const isSquare = (table: Table): boolean => fullRows(table) === SIDE;

function readTables(tables: readonly Table[], locate: Locate): Reading {
  const readings = tables.map((table) => {
    const marks = CELLS.map(() => '');
    table.forEach((cells, row) => cells.forEach((it, column) => (marks[locate(row, column)] = it)));
    return fleetIn(marks);
  });
  const detail =
    'With blanks for water, this fleet could lie in more than one place. Draw the water as dots.';
  return agreed(readings, illegalFleet('grid-row-length', detail));
}

/** The one fleet among the readings, or else why the first has none. */
function agreed(readings: readonly Reading[], ambiguous: Refusal): Reading {
  const fleets = readings.filter(isFleet);
  return new Set(fleets.map(String)).size > 1 ? ambiguous : (fleets.at(0) ?? readings[0]);
}

function explainUneven(tables: readonly Table[], locate: Locate): Refusal | undefined {
  const [nearest] = tables.toSorted((a, b) => fullRows(b) - fullRows(a));
  const row = nearest.findIndex((cells) => cells.length !== SIDE);
  if (row < 0) return undefined;
  const advice = fullRows(nearest) > 0 ? LEGEND : 'Any row numbers must run 1–10 or 0–9, in order.';
  return illegalFleet(
    'grid-row-length',
    `Row ${row + 1} has ${nearest[row].length} cells instead of ten. ${advice}`,
    counting(SIDE).map((column) => cellName(locate(row, column))),
  );
}
