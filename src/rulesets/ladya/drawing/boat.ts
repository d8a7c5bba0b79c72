import { CENTRED, FADED, FLUSH_RIGHT, label } from '../../kit/drawing/lettering';
import {
  circle,
  type Markup,
  path,
  pen,
  placed,
  type Point,
  spelt,
  transformed,
} from '../../kit/drawing/svg';
import type { Language } from '../../kit/drawing/words';
import { SEATS } from '../../kit/rules/seat';
import { ahead, HOLE_NAMES, holeName, MIDDLE_HOLES } from '../rules/board';
import { BOW, STERN } from './words';

const FIRST_HOLE = 116;
const PITCH = 51;
const ROWS: Readonly<Record<string, number>> = { a: -66, m: 0, b: 66 };

const TIMBER = '#6e4420';
const ROUTE = '#a9783f';
const HULL =
  'M96-104H640C730-104 772-46 806 0C772 46 730 104 640 104H96C70 104 62 60 62 0S70-104 96-104Z';
const PLANKS = 'M66-33H778M66 33H778';

export const CHEVRON = path('M-2.5-4.5L2.5 0L-2.5 4.5', pen(TIMBER, 2));

/** The middle row lies along y = 0. */
export const centreOf = (hole: string): Point => [
  FIRST_HOLE + (Number(hole.slice(1)) - 1) * PITCH,
  ROWS[hole[0]],
];

/** Turns shapes that point right, to point from one place to another. */
export const aimed = ([x1, y1]: Point, [x2, y2]: Point, shape: Markup): Markup =>
  transformed(`rotate(${Math.round((Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI)})`, shape);

/** The empty boat, with its holes named and the route between them. */
export function boat(language: Language): Markup[] {
  const numbers = Array.from({ length: MIDDLE_HOLES }, (_, index) =>
    label([centreOf(`m${index + 1}`)[0], -115], String(index + 1), 13, CENTRED),
  );
  return [
    path(HULL, pen(TIMBER, 7, '#ecd3a4')),
    path(PLANKS, pen('#dcbd86', 1.5)),
    ...route(),
    ...HOLE_NAMES.map((hole) => placed(centreOf(hole), circle(6, pen(ROUTE, 2, TIMBER)))),
    ...numbers,
    ...Object.entries(ROWS).map(([row, y]) => label([42, y + 5], row, 16, CENTRED)),
    label([32, -115], STERN[language], 13, FADED),
    label([808, -115], BOW[language], 13, { ...FADED, ...FLUSH_RIGHT }),
  ];
}

/** Both crews go the same way along each row, and part only at the bow. */
function route(): Markup[] {
  return HOLE_NAMES.flatMap((name, hole) =>
    [...new Set(SEATS.map((seat) => ahead(seat, hole, 1)))].flatMap((next) => {
      const [from, to] = [centreOf(name), centreOf(holeName(next))];
      return [
        path(`M${spelt(from)}L${spelt(to)}`, pen('#d2ad72', 2)),
        placed([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2], aimed(from, to, CHEVRON)),
      ];
    }),
  );
}
