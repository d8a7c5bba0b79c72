import { Refusal } from '../../kit/rules/refusal';
import { cellName, CELLS, columnOf, parseCell, rowOf, SIDE } from './cell';
import { cellsAround, clash, type Placement, placementOf } from './placement';
import { illegalFleet } from './refusals';
import type { Cell, Ship } from './types';

export const FLEET_SIZES: readonly number[] = [4, 3, 3, 2, 2, 2, 1, 1, 1, 1];
export const FLEET_DECKS = FLEET_SIZES.reduce((sum, size) => sum + size);
const LONGEST_SHIP = FLEET_SIZES[0];

const names = (cells: readonly Cell[]): string[] => cells.map(cellName);
const listed = (cells: readonly Cell[]): string => names(cells).join(' ');
const ascending = (cells: readonly Cell[]): Cell[] => cells.toSorted((a, b) => a - b);

/** Largest ship first, then reading order, so that nothing shows how the fleet was entered. */
export const inCanonicalOrder = (ships: readonly Ship[]): Cell[][] =>
  ships.map(ascending).sort((a, b) => b.length - a.length || a[0] - b[0]);

/** The whole board as 100 characters, row by row. */
export function drawFleet(ships: readonly Ship[], deck: string, water: string): string {
  const marks = new Array<string>(CELLS.length).fill(water);
  for (const ship of ships) for (const cell of ship) marks[cell] = deck;
  return marks.join('');
}

/** Reads a legal fleet from each ship's typed cells, or its two ends, in any order. */
export function parseShips(typedShips: readonly (readonly string[])[]): Cell[][] | Refusal {
  const ships: Cell[][] = [];
  for (const [index, typedCells] of typedShips.entries()) {
    const ship: Cell[] = [];
    for (const typed of spelledOut(typedCells)) {
      const cell = parseCell(typed);
      if (cell instanceof Refusal) {
        const where = `Ship ${index + 1}, cell ${ship.length + 1}`;
        return new Refusal(cell.code, `${where}: ${cell.detail}`, cell.breach);
      }
      ship.push(cell);
    }
    if (ship.length === 0) return illegalFleet('ship-empty', `Ship ${index + 1} has no cells.`);
    ships.push(ship.length === 2 ? between(ship) : ship);
  }
  return legalFleet(ships);
}

/** A whole ship may be written in one string, such as `A1-A4`. */
function spelledOut(typedCells: readonly string[]): readonly string[] {
  if (typedCells.length !== 1) return typedCells;
  const parts = typedCells[0].split(/(?<=\d)(?: to |[^\p{L}\d]*)(?=\p{L})/u);
  return parts.some((part) => parseCell(part) instanceof Refusal) ? typedCells : parts;
}

/** Every cell from one end to the other. Ends that are not in line are left as they are. */
function between(ends: Ship): Cell[] {
  const [first, last] = ascending(ends);
  const lineOf = [rowOf, columnOf].find((line) => line(first) === line(last));
  if (!lineOf) return [first, last];
  return CELLS.slice(first, last + 1).filter((cell) => lineOf(cell) === lineOf(first));
}

/** The same ships in canonical order, or the first rule that they break. */
export function legalFleet(ships: readonly Ship[]): Cell[][] | Refusal {
  const fleet = inCanonicalOrder(ships);
  for (const ship of fleet) {
    const refusal = checkShape(ship);
    if (refusal) return refusal;
  }
  return checkSpacing(fleet) ?? checkSizes(fleet) ?? fleet;
}

export function checkShape(ship: Ship): Refusal | null {
  const repeated = ship.find((cell, index) => cell === ship[index - 1]);
  if (repeated !== undefined) {
    const name = cellName(repeated);
    return illegalFleet('ship-repeats-cell', `One ship lists ${name} more than once.`, [name]);
  }
  const [first] = ship;
  const horizontal = ship.every((cell) => rowOf(cell) === rowOf(first));
  const vertical = ship.every((cell) => columnOf(cell) === columnOf(first));
  if (!horizontal && !vertical) {
    const detail = `The ship on ${listed(ship)} must lie in one row or one column.`;
    return illegalFleet('ship-not-straight', detail, names(ship));
  }
  const stride = horizontal ? 1 : SIDE;
  if (ship.some((cell, index) => cell !== first + index * stride)) {
    const detail = `The ship on ${listed(ship)} has a gap: its decks must be next to each other.`;
    return illegalFleet('ship-has-gap', detail, names(ship));
  }
  if (ship.length > LONGEST_SHIP) {
    const detail = `The ship on ${listed(ship)} is too long: none has over ${LONGEST_SHIP} decks.`;
    return illegalFleet('ship-too-long', detail, names(ship));
  }
  return null;
}

function checkSpacing(fleet: readonly Ship[]): Refusal | null {
  const placements: Placement[] = [];
  for (const ship of fleet) {
    const placement = placementOf(ship);
    const other = placements.find((earlier) => clash(placement, earlier));
    if (other) return explainClash(other.ship, ship);
    placements.push(placement);
  }
  return null;
}

function explainClash(one: Ship, other: Ship): Refusal {
  const both = `The ships on ${listed(one)} and on ${listed(other)}`;
  const shared = one.filter((cell) => other.includes(cell));
  if (shared.length > 0) {
    return illegalFleet('ships-overlap', `${both} overlap at ${listed(shared)}.`, names(shared));
  }
  const contact = [
    ...cellsAround(other).filter((cell) => one.includes(cell)),
    ...cellsAround(one).filter((cell) => other.includes(cell)),
  ];
  return illegalFleet(
    'ships-touch',
    `${both} touch. Leave water between ships, even at the corners.`,
    names(ascending(contact)),
  );
}

function checkSizes(fleet: readonly Ship[]): Refusal | null {
  const sizes = fleet.map((ship) => ship.length);
  const count = (among: readonly number[], size: number): number =>
    among.filter((each) => each === size).length;
  const miscounted = [...new Set(FLEET_SIZES)].filter(
    (size) => count(sizes, size) !== count(FLEET_SIZES, size),
  );
  if (miscounted.length === 0) return null;

  const faults = miscounted.map(
    (size) => `${size}-deck ships: ${count(sizes, size)} instead of ${count(FLEET_SIZES, size)}`,
  );
  const surplus = fleet.filter(({ length }) => count(sizes, length) > count(FLEET_SIZES, length));
  return illegalFleet(
    fleet.length === FLEET_SIZES.length ? 'wrong-ship-sizes' : 'wrong-ship-count',
    `A fleet is ten ships, of ${FLEET_SIZES.join(', ')} decks. ` +
      `This one has ${fleet.length} (${faults.join('; ')}).`,
    names(surplus.flat()),
  );
}
