import { circle, element, HIGHLIGHT, type Markup, path, pen, square } from '../../kit/drawing/svg';

export const CELL = 35;

export const SEA = '#e3f0f8';
export const SEA_GRID = '#b4d0e3';
export const DEEP_SEA = '#2f6690';

const HULLS = {
  afloat: pen('#22384d', 1.5, '#52708c'),
  sunk: pen('#7c231c', 1.5, '#b9453a'),
};

/** A ship from above, its stern deck on the origin and its bow to the right. */
export function hull(decks: number, condition: keyof typeof HULLS): Markup {
  const bow = (decks - 1) * CELL + 16;
  const outline = `M-9-12H${bow - 20}Q${bow - 6}-12 ${bow} 0Q${bow - 6} 12 ${bow - 20} 12H-9Q-15 12-15 0T-9-12Z`;
  const turrets = Array.from({ length: condition === 'afloat' ? decks : 0 }, (_, deck) =>
    circle(4.5, { cx: deck * CELL - 1, fill: '#c9d8e5' }),
  );
  return element('g', {}, path(outline, HULLS[condition]), ...turrets);
}

const cross = (arm: number, colour: string): Markup =>
  path(`M${-arm} ${-arm}L${arm} ${arm}M${arm} ${-arm}L${-arm} ${arm}`, pen(colour, 2.6));

export const MISS = element(
  'g',
  {},
  circle(7.5, pen('#9dc2db', 1.2)),
  circle(3.4, { fill: DEEP_SEA }),
);
export const HIT = element('g', {}, circle(10.5, pen('#fff', 1.5, '#e0452b')), cross(4, '#fff'));
export const SUNK = cross(5, '#fff');
export const SAFE = element(
  'g',
  {},
  square(CELL - 1, { fill: '#cde1ee' }),
  circle(1.8, { fill: '#6f9bbb' }),
);
export const LAST_SHOT = square(CELL, { ...pen(HIGHLIGHT, 3.5), rx: 5 });
