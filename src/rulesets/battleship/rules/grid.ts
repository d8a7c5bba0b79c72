import { Refusal } from '../../kit/rules/refusal';
import { cellName, CELLS, columnOf, SIDE } from './cell';
import { checkShape, FLEET_DECKS, FLEET_SIZES, legalFleet } from './fleet';
import { illegalFleet } from './refusals';
import { describeCharacter, tidy } from './typed-text';
import type { Cell } from './types';

const DECK = new Set(['S', 'X', '#', '1', 'Х', '×']);
const WATER = new Set(['.', '0', '·']);
/** Latin and Cyrillic. Whether meant as a zero or copied as a miss, it is water. */
const LETTER_O = new Set(['O', 'О']);

const LEGEND = 'Write a deck as S, X, # or 1 and water as . or 0.';

/** Reads a legal fleet from ten typed rows, row 1 first. */
export function parseGrid(typedRows: readonly string[]): Cell[][] | Refusal {
  const rows = typedRows
    .flatMap((typed) => tidy(typed).split('\n'))
    .map((row) => [...row.replace(/[\s|,]/g, '')])
    .filter((row) => row.length > 0);
  const marks = rows.flat();
  const refusal = checkDimensions(rows) ?? checkMarks(marks);
  if (refusal) return refusal;

  const ships = joinDecks(CELLS.filter((cell) => DECK.has(marks[cell])));
  return checkRunTogether(ships) ?? legalFleet(ships);
}

function checkDimensions(rows: readonly (readonly string[])[]): Refusal | null {
  if (rows.length !== SIDE) {
    const detail = `A grid is ten rows, without a heading; this one has ${rows.length}.`;
    return illegalFleet('grid-row-count', detail);
  }
  const uneven = rows.findIndex((row) => row.length !== SIDE);
  if (uneven < 0) return null;
  return illegalFleet(
    'grid-row-length',
    `Row ${uneven + 1} has ${rows[uneven].length} cells instead of ten. ${LEGEND}`,
    CELLS.slice(uneven * SIDE, (uneven + 1) * SIDE).map(cellName),
  );
}

function checkMarks(marks: readonly string[]): Refusal | null {
  const unknown = CELLS.filter(
    (cell) => ![DECK, WATER, LETTER_O].some((kind) => kind.has(marks[cell])),
  );
  if (unknown.length > 0) {
    const character = describeCharacter(marks[unknown[0]]);
    const detail = `${character} at ${cellName(unknown[0])} is neither deck nor water. ${LEGEND}`;
    return illegalFleet('grid-unknown-mark', detail, unknown.map(cellName));
  }

  // Beside other water, in a fleet that is short of decks, an o was probably meant as a deck.
  const rings = CELLS.filter((cell) => LETTER_O.has(marks[cell]));
  const shortOfDecks = marks.filter((mark) => DECK.has(mark)).length < FLEET_DECKS;
  if (rings.length > 0 && shortOfDecks && marks.some((mark) => WATER.has(mark))) {
    const detail = `The letter o is not a deck: on a board it marks a miss. ${LEGEND}`;
    return illegalFleet('grid-letter-o', detail, rings.map(cellName));
  }
  return null;
}

/** Decks that share a side belong to one ship. */
export function joinDecks(decks: readonly Cell[]): Cell[][] {
  const loose = new Set(decks);
  const ships: Cell[][] = [];
  for (const first of decks) {
    if (!loose.delete(first)) continue;
    const ship = [first];
    for (const deck of ship) {
      const beside = [deck - SIDE, deck + SIDE];
      if (columnOf(deck) > 0) beside.push(deck - 1);
      if (columnOf(deck) < SIDE - 1) beside.push(deck + 1);
      ship.push(...beside.filter((cell) => loose.delete(cell)));
    }
    ships.push(ship.sort((a, b) => a - b));
  }
  return ships;
}

/** With every deck drawn but too few ships, a misshapen one is really two that touch. */
function checkRunTogether(ships: readonly (readonly Cell[])[]): Refusal | null {
  if (ships.length >= FLEET_SIZES.length || ships.flat().length !== FLEET_DECKS) return null;
  const cells = ships.find((ship) => checkShape(ship) !== null)?.map(cellName);
  if (!cells) return null;
  const detail = `The ships on ${cells.join(' ')} touch. Leave water between ships.`;
  return illegalFleet('ships-touch', detail, cells);
}
