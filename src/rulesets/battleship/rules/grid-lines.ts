import { ASCII_COLUMNS, RUSSIAN_COLUMNS, SIDE } from './cell';

/** What the labels along one side of a drawing say. */
export interface Axis {
  readonly labels: readonly string[];
  readonly lettered: boolean;
  readonly reversed: boolean;
}

/** A line of labels above or below the rows, with the place of each label in it. */
export interface Heading {
  readonly axis: Axis;
  readonly places: readonly number[];
}

/** Ten rows, and the labels that stood beside them. */
export interface Rows {
  readonly bodies: readonly string[];
  /** What was cut from the start of each. */
  readonly margins: readonly string[];
  readonly left?: Axis;
  readonly right?: Axis;
}

export const counting = (length: number, from = 0): number[] =>
  Array.from({ length }, (_, index) => from + index);

const AXES: readonly Axis[] = [
  ASCII_COLUMNS,
  RUSSIAN_COLUMNS,
  // Other ways in which Russian boards are lettered.
  ...['АБВГДЕЖЗИK', 'АБВГДЕЖЗИЙ', 'АБВГДЕЁЖЗИ', 'РЕСПУБЛИКА'].map((letters) => [...letters]),
  counting(SIDE, 1).map(String),
  counting(SIDE, 1).map((number) => String(number).padStart(2, '0')),
  counting(SIDE).map(String),
].flatMap((labels) =>
  [false, true].map((reversed) => ({
    labels: reversed ? labels.toReversed() : labels,
    lettered: /\D/.test(labels[0]),
    reversed,
  })),
);

/** Room for a word such as "row" in a table's corner. */
const LONGEST_CORNER = 6;

export function headingIn(line: string): Heading | undefined {
  const text = line.toUpperCase();
  const letters = text.replace(/[^\p{L}\d]/gu, '');
  if (letters.length < SIDE) return undefined;
  const axis = AXES.find(({ labels }) => letters.endsWith(labels.join('')));
  if (!axis || letters.length > axis.labels.join('').length + LONGEST_CORNER) return undefined;
  let place = text.length;
  const places = axis.labels.toReversed().map((it) => (place = text.lastIndexOf(it, place - 1)));
  return { axis, places: places.reverse() };
}

export function cutLabels(lines: readonly string[]): Rows {
  const labelled = (pattern: (label: string) => string): { axis?: Axis; cuts: string[] } => {
    for (const axis of AXES) {
      const found = lines.map((line, row) => RegExp(pattern(axis.labels[row]), 'i').exec(line));
      if (found.every((match) => match !== null)) return { axis, cuts: found.map(([cut]) => cut) };
    }
    return { cuts: lines.map(() => '') };
  };
  const left = labelled((label) => `^[\\s|"*]*${label}(?:"|\\*\\*(?= )|[):]|\\.(?= ))?`);
  const right = labelled((label) => `"?${label}[\\s|"]*$`);
  return {
    bodies: lines.map((line, row) =>
      line.slice(left.cuts[row].length, line.length - right.cuts[row].length),
    ),
    margins: left.cuts,
    left: left.axis,
    right: right.axis,
  };
}

const isBlank = (line: string): boolean => line.trim() === '';
export const hasMarks = (line: string): boolean => /[^\s|,;[\]]/.test(line);

/** Part of a frame, unless it is a row of water that is drawn with the same character. */
const mayBeRule = (line: string): boolean =>
  /^[\s|+:=_#*\u2500-\u257f-]+$/.test(line) && /([=_#*-])\1\1|-[|+:]|[\u2500-\u257f]/.test(line);

const isRule = (line: string): boolean =>
  mayBeRule(line) &&
  (/[+:\u250c-\u254b\u2552-\u2570]/.test(line) || line.replace(/[\s|]/g, '').length > SIDE);

/** Each way to find exactly ten rows among the lines, the plainest first. */
export function waysToTenRows(lines: readonly string[]): string[][] {
  const filled = lines.filter((line) => !isBlank(line));
  const unruled = lines.filter((line) => !isRule(line));
  const underMarkdownRule =
    filled.findIndex((line) => /^[\s:-]*\|[\s|:-]*$/.test(line) && line.includes('-')) + 1;
  return [
    lines.filter(hasMarks),
    filled,
    lines.filter((line) => line.includes('\t') || !isBlank(line)),
    unruled.filter((line) => !isBlank(line)),
    filled.slice(0, underMarkdownRule - 1).some(hasMarks) ? [] : filled.slice(underMarkdownRule),
    filled.filter((line) => !mayBeRule(line)),
    ...unfolded(filled),
  ].filter((rows) => rows.length === SIDE);
}

/** A whole board on one line, or with a line for each cell. */
function unfolded(lines: readonly string[]): string[][] {
  const cells = lines.length === 1 ? [...lines[0].trim()] : lines;
  if (cells.length === SIDE * SIDE) {
    return [counting(SIDE).map((row) => cells.slice(row * SIDE, (row + 1) * SIDE).join(' '))];
  }
  if (lines.length !== 1) return [];
  return ['\r', '/', ';', '],', ',', '|', ' '].map((end) => lines[0].split(end).filter(hasMarks));
}

/** Where water is spaces, a blank line may be a row or a margin. These are the ways to take them. */
export function waysWithBlankRows(lines: readonly string[]): string[][] {
  const unruled = lines.filter((line) => !isRule(line));
  const wide = unruled.filter((line) => line.length >= SIDE);
  if (wide.length === SIDE && unruled.every((line) => line === '' || wide.includes(line))) {
    return [wide];
  }
  const first = unruled.findIndex((line) => !isBlank(line));
  const last = unruled.findLastIndex((line) => !isBlank(line));
  return counting(SIDE, last - SIDE + 1)
    .filter((top) => top >= 0 && top <= first && top + SIDE <= unruled.length)
    .map((top) => unruled.slice(top, top + SIDE));
}

const PRINTED_ROW = /^ ?\d+((?: \S){10})(?: +\d+((?: \S){10}))?$/;

/** The boards in a copy of `board.txt`, without the words round them. None for any other text. */
export function printedBoards(lines: readonly string[]): string[][] {
  const columns = [ASCII_COLUMNS, RUSSIAN_COLUMNS].map((letters) => letters.join(' '));
  return lines.flatMap((line, top) =>
    columns.some((it) => line.trim().startsWith(it)) ? boardsUnder(top, lines) : [],
  );
}

function boardsUnder(top: number, lines: readonly string[]): string[][] {
  const rows = counting(SIDE, 1).map((number) => {
    const line = lines.at(top + number)?.trim() ?? '';
    return parseInt(line) === number ? PRINTED_ROW.exec(line) : null;
  });
  if (!rows.every((row) => row !== null)) return [];
  if (rows.every((row) => row[2])) return [1, 2].map((side) => rows.map((row) => row[side]));
  const isOneOfThem = /^\s*(afloat|на плаву):/i.test(lines.at(top + SIDE + 1) ?? '');
  return isOneOfThem ? [rows.map((row) => row[1])] : [];
}
