import {
  type Attributes,
  element,
  FADED_INK,
  type Markup,
  PAGE_WIDTH,
  placed,
  type Point,
} from './svg';

export const FONTS = "'Helvetica Neue', Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";

export const CENTRED: Attributes = { 'text-anchor': 'middle' };
export const FLUSH_RIGHT: Attributes = { 'text-anchor': 'end' };
export const FADED: Attributes = { fill: FADED_INK };
export const BOLD: Attributes = { 'font-weight': 'bold' };

/** The reader's machine picks the font, so these are generous widths in ems. The first match counts. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[\p{Mn}\p{Cf}]/u, 0],
  [/[ .,:;()ijl-]/, 0.36],
  [/[mwжмфшщыюMWЖМФШЩЫЮ—→]/, 1.1],
  [/[a-zа-яё0-9_]/, 0.64],
  [/[A-ZА-ЯЁ]/, 0.82],
  [/[\p{sc=Tamil}\p{sc=Malayalam}\p{sc=Myanmar}\p{sc=Javanese}\p{sc=Balinese}]/u, 1.8],
];
const OTHER_WIDTH = 1.2;
const BOLD_SPREAD = 1.21;

const emsOf = (text: string): number =>
  [...text].reduce(
    (sum, letter) => sum + (WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? OTHER_WIDTH),
    0,
  );

export const label = ([x, y]: Point, text: string, size: number, style: Attributes = {}): Markup =>
  element('text', { x, y, 'font-size': size, ...style }, text);

/** A label that shrinks rather than run past `width`. */
export const fitted = (
  point: Point,
  text: string,
  size: number,
  width: number,
  style?: Attributes,
): Markup =>
  label(
    point,
    text,
    Math.min(size, width / emsOf(text) / (style?.['font-weight'] ? BOLD_SPREAD : 1)),
    style,
  );

const LEGEND_SIZE = 13;
const SYMBOL_ROOM = 24;
const LEGEND_GAP = 30;

/** A row of symbols and their meanings, in the middle of the page. */
export function legend(y: number, entries: readonly (readonly [Markup, string])[]): Markup {
  let x = 0;
  const shapes = entries.map(([symbol, meaning]) => {
    const entry = placed(
      [x, 0],
      symbol,
      label([SYMBOL_ROOM - 6, 4.5], meaning, LEGEND_SIZE, FADED),
    );
    x += SYMBOL_ROOM + emsOf(meaning) * LEGEND_SIZE * 0.8 + LEGEND_GAP;
    return entry;
  });
  return placed([(PAGE_WIDTH - x + LEGEND_GAP + SYMBOL_ROOM) / 2, y], ...shapes);
}
