import { type Random, randomItem } from '../../../platform/primitives/random';
import { CELLS, columnOf, rowOf } from '../rules/cell';
import { FLEET_SIZES } from '../rules/fleet';
import { cellsAround, type Placement, placementsFor } from '../rules/placement';
import { type Board, type BoardView, type Cell, MARK } from '../rules/types';

export interface MappedPlacement extends Placement {
  /** Its place in `PLACEMENTS`. */
  readonly id: number;
  readonly size: number;
  /** The cells that are marked safe when a ship sinks here. */
  readonly halo: readonly Cell[];
}

/** Every placement for every size of ship. */
export const PLACEMENTS: readonly MappedPlacement[] = [...new Set(FLEET_SIZES)]
  .flatMap((size) => placementsFor(size))
  .map(({ ship, decks, zone }, id) => ({
    ship,
    decks,
    zone,
    id,
    size: ship.length,
    halo: cellsAround(ship),
  }));

/** The length of an array that is indexed by a ship's size. */
export const SLOTS = FLEET_SIZES[0] + 1;

/** For each cell, the cells that share a side with it. */
export const SIDES: readonly (readonly Cell[])[] = CELLS.map((cell) =>
  CELLS.filter(
    (other) =>
      Math.abs(rowOf(other) - rowOf(cell)) + Math.abs(columnOf(other) - columnOf(cell)) === 1,
  ),
);

/** What a shooter knows of the other board. */
export interface TargetMap {
  readonly marks: readonly string[];
  readonly afloat: readonly number[];
  readonly unknown: readonly Cell[];
  /** Decks that were hit, of ships still afloat. */
  readonly hits: readonly Cell[];
}

export const targetMapOf = ({ grid, afloat }: BoardView): TargetMap =>
  mapMarks({ marks: grid.join(''), afloat });

export function mapMarks({ marks: drawn, afloat }: Omit<Board, 'ships'>): TargetMap {
  const marks = [...drawn];
  const marked = (mark: string): Cell[] => CELLS.filter((cell) => marks[cell] === mark);
  return { marks, afloat, unknown: marked(MARK.unknown), hits: marked(MARK.hit) };
}

/** The placements of sizes still afloat that cross no water and no wreck. */
export function openPlacements({ marks, afloat, unknown, hits }: TargetMap): MappedPlacement[] {
  const open = new Uint8Array(marks.length);
  for (const cell of [...unknown, ...hits]) open[cell] = 1;
  const isOpen = (cell: Cell): boolean => open[cell] === 1;
  return PLACEMENTS.filter(({ size, ship }) => ship.every(isOpen) && afloat.includes(size));
}

/** The open placements that touch no other ship's hit, and in which a ship would still be afloat. */
export function possiblePlacements(targets: TargetMap): MappedPlacement[] {
  const open = openPlacements(targets);
  if (targets.hits.length === 0) return open;
  const isHit = (cell: Cell): boolean => targets.marks[cell] === MARK.hit;
  return open.filter(({ ship, halo }) => !ship.every(isHit) && !halo.some(isHit));
}

/** How many ships of each size are afloat. */
export function shipsBySize({ afloat }: TargetMap): Uint8Array {
  const ships = new Uint8Array(SLOTS);
  for (const size of afloat) ships[size]++;
  return ships;
}

/** Whether the first wounded ship may lie here: it is not sunk, and touches no other ship. */
export const fitsWound = ({ marks, hits }: TargetMap, { ship, halo }: MappedPlacement): boolean =>
  ship.includes(hits[0]) &&
  ship.some((deck) => marks[deck] === MARK.unknown) &&
  !halo.some((cell) => marks[cell] === MARK.hit);

/** Scores or chances closer than this differ only by rounding. */
export const TIE = 1e-9;

/** The unknown cell with the highest score. Chance settles a tie. */
export function bestCell({ unknown }: TargetMap, scores: ArrayLike<number>, random: Random): Cell {
  const best = Math.max(...unknown.map((cell) => scores[cell]));
  return randomItem(
    random,
    unknown.filter((cell) => scores[cell] >= best * (1 - TIE)),
  );
}
