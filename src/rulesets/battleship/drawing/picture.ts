import {
  BOLD,
  CENTRED,
  FADED,
  fitted,
  FLUSH_RIGHT,
  label,
  legend,
} from '../../kit/drawing/lettering';
import type { Figure, Scene } from '../../kit/drawing/renderer';
import {
  element,
  MARGIN,
  type Markup,
  PAGE_WIDTH,
  path,
  pen,
  placed,
  type Point,
  transformed,
} from '../../kit/drawing/svg';
import {
  counted,
  type Language,
  LAST_MOVE,
  type Phrase,
  type Plural,
} from '../../kit/drawing/words';
import { cellNamed, CELLS, columnOf, rowOf, SIDE } from '../rules/cell';
import { FLEET_SIZES } from '../rules/fleet';
import { joinDecks } from '../rules/grid-marks';
import { OUTCOMES } from '../rules/notation';
import {
  type BattleshipEventView,
  BattleshipView,
  type BoardView,
  type Cell,
  MARK,
  type Ship,
} from '../rules/types';
import { CELL, DEEP_SEA, HIT, hull, LAST_SHOT, MISS, SAFE, SEA, SEA_GRID, SUNK } from './shapes';
import { ALL_SUNK, COLUMNS, NO_FLEET } from './words';

const BOARD = SIDE * CELL;
const BOARD_TOP = 74;
const BOARD_LEFTS = [MARGIN + 22, PAGE_WIDTH - MARGIN - BOARD];
const ROSTER_SCALE = 0.44;

const SHIPS_AFLOAT: Plural = {
  en: { one: 'ship afloat', other: 'ships afloat' },
  ru: { one: 'корабль на плаву', few: 'корабля на плаву', other: 'кораблей на плаву' },
};
const KNOWN_EMPTY: Phrase = { en: 'safe', ru: 'пусто' };

const PEGS: Partial<Record<string, Markup>> = {
  [MARK.miss]: MISS,
  [MARK.hit]: HIT,
  [MARK.sunk]: SUNK,
  [MARK.safe]: SAFE,
};

export function battleshipPicture(
  { state, names, language }: Scene<BattleshipView>,
  log: readonly BattleshipEventView[],
): Figure {
  const shot = log.findLast((event) => event.type === 'shot-fired');
  const boards = state.boards.map((board) =>
    placed(
      [BOARD_LEFTS[board.seat], BOARD_TOP],
      fitted([0, -50], names[board.seat], 20, BOARD, BOLD),
      label([0, -31], fleetStatus(board, language), 13, FADED),
      ...sea(language),
      ...fleet(board),
      ...(shot && shot.seat !== board.seat
        ? [placed(centreOf(cellNamed(shot.cell)), LAST_SHOT)]
        : []),
      ...(board.placed ? [placed([0, BOARD + 20], roster(board.afloat))] : []),
    ),
  );
  return {
    height: BOARD_TOP + BOARD + 78,
    shapes: [...boards, key(language)],
    description: state.boards
      .map((board) => `${names[board.seat]}: ${fleetStatus(board, language)}.`)
      .join(' '),
  };
}

const centreOf = (cell: Cell): Point => [(columnOf(cell) + 0.5) * CELL, (rowOf(cell) + 0.5) * CELL];

function fleetStatus({ placed, afloat }: BoardView, language: Language): string {
  if (!placed) return NO_FLEET[language];
  return afloat.length > 0 ? counted(afloat.length, SHIPS_AFLOAT, language) : ALL_SUNK[language];
}

function sea(language: Language): Markup[] {
  const lines = COLUMNS[language].map(
    (_, line) => `M${line * CELL} 0v${BOARD}M0 ${line * CELL}h${BOARD}`,
  );
  return [
    element('rect', {
      x: -1,
      y: -1,
      width: BOARD + 2,
      height: BOARD + 2,
      ...pen(DEEP_SEA, 2, SEA),
    }),
    path(lines.slice(1).join(''), { ...pen(SEA_GRID, 1), 'stroke-linecap': 'butt' }),
    ...COLUMNS[language].flatMap((letter, line) => [
      label([(line + 0.5) * CELL, -8], letter, 14, CENTRED),
      label([-8, (line + 0.5) * CELL + 5], String(line + 1), 14, FLUSH_RIGHT),
    ]),
  ];
}

function fleet(board: BoardView): Markup[] {
  const marks = board.grid.join('');
  const ships = board.ships?.map((ship) => ship.map(cellNamed)) ?? wrecks(marks);
  const hulls = ships.map(([stern, ...rest]) => {
    const shape = hull(rest.length + 1, marks[stern] === MARK.sunk ? 'sunk' : 'afloat');
    return placed(
      centreOf(stern),
      rest[0] === stern + SIDE ? transformed('rotate(90)', shape) : shape,
    );
  });
  const pegs = CELLS.flatMap((cell) => {
    const peg = PEGS[marks[cell]];
    return peg ? [placed(centreOf(cell), peg)] : [];
  });
  return [...hulls, ...pegs];
}

/** The sunk ships of a hidden fleet. */
const wrecks = (marks: string): Ship[] =>
  joinDecks(CELLS.filter((cell) => marks[cell] === MARK.sunk));

/** All ten ships in a row, the lost ones crossed out. */
function roster(afloat: readonly number[]): Markup {
  const unlisted = [...afloat];
  let x = CELL / 2;
  const ships = FLEET_SIZES.map((decks) => {
    const survives = unlisted[0] === decks;
    if (survives) unlisted.shift();
    const crosses = Array.from({ length: survives ? 0 : decks }, (_, deck) =>
      placed([deck * CELL, 0], SUNK),
    );
    const ship = placed([x, 0], hull(decks, survives ? 'afloat' : 'sunk'), ...crosses);
    x += decks * CELL + 10.5;
    return ship;
  });
  return transformed(`scale(${ROSTER_SCALE})`, ...ships);
}

function key(language: Language): Markup {
  const small = (...shapes: Markup[]): Markup => transformed('scale(0.65)', ...shapes);
  return legend(BOARD_TOP + BOARD + 55, [
    [MISS, OUTCOMES.miss[language]],
    [HIT, OUTCOMES.hit[language]],
    [small(hull(1, 'sunk'), SUNK), OUTCOMES.sunk[language]],
    [small(SAFE), KNOWN_EMPTY[language]],
    [transformed('scale(0.55)', LAST_SHOT), LAST_MOVE[language]],
  ]);
}
