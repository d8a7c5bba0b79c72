import { BOLD, CENTRED, label } from '../../kit/drawing/lettering';
import {
  circle,
  element,
  HIGHLIGHT,
  INK,
  type Markup,
  path,
  pen,
  placed,
  type Point,
  spelt,
  square,
} from '../../kit/drawing/svg';
import type { Pair, Seat } from '../../kit/rules/seat';
import type { Dice, Face } from '../rules/types';
import { aimed } from './boat';

const CREWS: Pair<{ readonly bright: string; readonly pale: string }> = [
  { bright: '#bf3a2b', pale: '#f8e0d8' },
  { bright: '#235a94', pale: '#dde9f6' },
];

const OPEN_EYES = [-5.5, 5.5].flatMap((cx) => [
  circle(4.2, { cx, cy: -2.5, fill: '#fff' }),
  circle(2, { cx, cy: -2.5, fill: INK }),
]);

/** One crew is round and the other square, so that colour alone never tells them apart. */
export function sailor(seat: Seat, awake: boolean): Markup {
  const { bright, pale } = CREWS[seat];
  const paint = awake ? pen('#fff', 1.5, bright) : pen(bright, 1.5, pale);
  const size = awake ? 17 : 15;
  const head = seat === 0 ? circle(size, paint) : square(size * 1.85, { ...paint, rx: 7 });
  const face = awake
    ? [...OPEN_EYES, path('M-5 6.5q5 4 10 0', pen('#fff', 1.8))]
    : [path('M-9-2q3.5 4 7 0M2-2q3.5 4 7 0M-1.5 7h3', pen(bright, 1.6))];
  return element('g', {}, head, ...face);
}

/** A long die with pointed ends, which can rest on only its four sides. */
const die = (face: Face): Markup =>
  element(
    'g',
    {},
    path('M-25-18H25L37 0L25 18H-25L-37 0Z', pen(INK, 1.5, '#e2d8c0')),
    path('M-25-18H25V10H-25Z', pen(INK, 1, '#fffdf6')),
    path('M-37 0L-25 10V18M37 0L25 10V18', pen(INK, 1)),
    label([0, 3.5], face, 21, { ...BOLD, ...CENTRED, 'font-family': 'Georgia, serif' }),
  );

/** Two dice that end at the origin. Dice already played are faded. */
export const dice = (faces: Dice, played: boolean): Markup =>
  element(
    'g',
    { opacity: played ? 0.4 : 1 },
    placed([-120, 0], die(faces[0])),
    placed([-38, 0], die(faces[1])),
  );

export const ARRIVAL = circle(23, pen(INK, 1.2, HIGHLIGHT));
export const DEPARTURE = circle(12, { ...pen(INK, 1.5), 'stroke-dasharray': '3 4' });

const SPIKES = 24;
export const CAPTURE = element('polygon', {
  points: Array.from({ length: SPIKES }, (_, corner) => {
    const [radius, angle] = [corner % 2 ? 21 : 30, (2 * Math.PI * corner) / SPIKES];
    return spelt([radius * Math.cos(angle), radius * Math.sin(angle)]);
  }).join(' '),
  ...pen(INK, 1.2, HIGHLIGHT),
});

function towards([x1, y1]: Point, [x2, y2]: Point, distance: number): Point {
  const share = distance / Math.hypot(x2 - x1, y2 - y1);
  return [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
}

/** An arrow that arches over the sailors between two holes, to the left of its way or the right. */
export function leap(from: Point, to: Point, side: 1 | -1): Markup {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const arch = (side * (dy === 0 ? 58 : 30)) / Math.hypot(dx, dy);
  const apex: Point = [from[0] + dx / 2 + dy * arch, from[1] + dy / 2 - dx * arch];
  const end = towards(to, apex, 27);
  const curve = `M${spelt(towards(from, apex, 13))}Q${spelt(apex)} ${spelt(end)}`;
  return element(
    'g',
    {},
    path(curve, pen(INK, 6)),
    placed(end, aimed(apex, to, path('M-5-7.5L9 0L-5 7.5Z', pen(INK, 1.2, HIGHLIGHT)))),
    path(curve, pen(HIGHLIGHT, 3.6)),
  );
}
