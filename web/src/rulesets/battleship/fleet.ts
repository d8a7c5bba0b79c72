/** A ship's cells, from its top or left end. */
export type Ship = readonly string[];

export const SIDE = 10;
export const FLEET_SIZES: readonly number[] = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];

export const LETTERS = 'ABCDEFGHIJ';

const cellAt = (column: number, row: number): string => `${LETTERS[column]}${row + 1}`;
export const columnOf = (cell: string): number => LETTERS.indexOf(cell.charAt(0));
export const rowOf = (cell: string): number => Number(cell.slice(1)) - 1;

export const CELLS: readonly string[] = Array.from({ length: SIDE * SIDE }, (_, index) =>
  cellAt(index % SIDE, Math.floor(index / SIDE)),
);

export const markAt = (grid: readonly string[], cell: string): string =>
  grid[rowOf(cell)]?.[columnOf(cell)] ?? '.';

export const isVertical = (ship: Ship): boolean => new Set(ship.map(rowOf)).size > 1;

const near = (one: string, other: string): boolean =>
  Math.abs(columnOf(one) - columnOf(other)) <= 1 && Math.abs(rowOf(one) - rowOf(other)) <= 1;

/** A ship that starts at `cell`, slid back as far as it would stick out of the board. */
export function shipFrom(cell: string, size: number, vertical: boolean): Ship {
  const [column, row] = [columnOf(cell), rowOf(cell)];
  return Array.from({ length: size }, (_, deck) =>
    vertical
      ? cellAt(column, Math.min(row, SIDE - size) + deck)
      : cellAt(Math.min(column, SIDE - size) + deck, row),
  );
}

export interface Clash {
  readonly rule: 'ships-overlap' | 'ships-touch';
  /** The decks that are in the way. */
  readonly cells: readonly string[];
}

export function clashOf(ship: Ship, fleet: readonly Ship[]): Clash | null {
  const shared = fleet.flat().filter((deck) => ship.includes(deck));
  if (shared.length > 0) return { rule: 'ships-overlap', cells: shared };
  const touched = fleet.flat().filter((deck) => ship.some((cell) => near(cell, deck)));
  return touched.length > 0 ? { rule: 'ships-touch', cells: touched } : null;
}

/** The sizes that are still to be placed, largest first. */
export const sizesLeft = (fleet: readonly Ship[]): number[] =>
  FLEET_SIZES.filter(
    (size, index) =>
      index - FLEET_SIZES.indexOf(size) >= fleet.filter((ship) => ship.length === size).length,
  );

/** A fleet being placed, as a board's `grid`, with the water that it needs marked safe. */
export function gridOf(fleet: readonly Ship[]): string[] {
  const decks = fleet.flat();
  const marks = CELLS.map((cell) => {
    if (decks.includes(cell)) return 'S';
    return decks.some((deck) => near(deck, cell)) ? '*' : '.';
  }).join('');
  return Array.from({ length: SIDE }, (_, row) => marks.slice(row * SIDE, (row + 1) * SIDE));
}

/** Ships never touch, so sunk decks that are next to each other are one ship. */
export function sunkShips(grid: readonly string[]): Ship[] {
  const ships: string[][] = [];
  for (const cell of CELLS.filter((each) => markAt(grid, each) === '#')) {
    const ship = ships.find((decks) => decks.some((deck) => near(deck, cell)));
    if (ship) ship.push(cell);
    else ships.push([cell]);
  }
  return ships;
}
