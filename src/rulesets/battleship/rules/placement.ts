import { cellAt, CELLS, columnOf, rowOf, SIDE } from './cell';
import type { Cell, Ship } from './types';

/** A set of cells as bits, 25 to a word so that each stays a small integer. */
type Mask = readonly [number, number, number, number];
const WORD_BITS = 25;

/** A place where a ship may lie, prepared for fast clash tests. */
export interface Placement {
  readonly ship: Ship;
  readonly decks: Mask;
  /** The decks and every cell around them. */
  readonly zone: Mask;
}

const NEIGHBOURS: readonly (readonly Cell[])[] = CELLS.map((cell) =>
  CELLS.filter(
    (other) =>
      Math.abs(rowOf(other) - rowOf(cell)) <= 1 && Math.abs(columnOf(other) - columnOf(cell)) <= 1,
  ),
);

/** The cells that touch a ship, corners included, in ascending order. */
export function cellsAround(ship: Ship): Cell[] {
  const zone = new Set(ship.flatMap((deck) => NEIGHBOURS[deck]));
  return [...zone].filter((cell) => !ship.includes(cell)).sort((a, b) => a - b);
}

function maskOf(cells: readonly Cell[]): Mask {
  const words: [number, number, number, number] = [0, 0, 0, 0];
  for (const cell of cells) words[Math.floor(cell / WORD_BITS)] |= 1 << (cell % WORD_BITS);
  return words;
}

export const placementOf = (ship: Ship): Placement => ({
  ship,
  decks: maskOf(ship),
  zone: maskOf([...ship, ...cellsAround(ship)]),
});

/** Whether two ships would overlap or touch. */
export const clash = ({ decks }: Placement, { zone }: Placement): boolean =>
  ((decks[0] & zone[0]) | (decks[1] & zone[1]) | (decks[2] & zone[2]) | (decks[3] & zone[3])) !== 0;

/** Every placement for a ship of this size, once each, within the first `side` rows and columns. */
export function placementsFor(size: number, side: number = SIDE): Placement[] {
  const placements: Placement[] = [];
  for (let line = 0; line < side; line++) {
    for (let start = 0; start + size <= side; start++) {
      const span = Array.from({ length: size }, (_, deck) => start + deck);
      placements.push(placementOf(span.map((column) => cellAt(line, column))));
      if (size > 1) placements.push(placementOf(span.map((row) => cellAt(row, line))));
    }
  }
  return placements;
}
