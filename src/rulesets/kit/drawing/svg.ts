export const PAGE_WIDTH = 840;
export const MARGIN = 32;

export const PAPER = '#fbf8f1';
export const INK = '#1d2b3a';
export const FADED_INK = '#5d6b7a';
/** Marks the last move, and nothing else. */
export const HIGHLIGHT = '#f5a800';

/** Finished SVG. A plain string is always text, so nothing reaches a picture unescaped. */
export interface Markup {
  readonly xml: string;
}

export type Point = readonly [x: number, y: number];
export type Attributes = Readonly<Record<string, string | number>>;

const escaped = (text: string): string =>
  text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);

const rounded = (value: number): number => Math.round(value * 100) / 100;

export function element(
  name: string,
  attributes: Attributes,
  ...children: readonly (Markup | string)[]
): Markup {
  const written = Object.entries(attributes)
    .map(
      ([key, value]) => ` ${key}="${typeof value === 'number' ? rounded(value) : escaped(value)}"`,
    )
    .join('');
  const inner = children.map((child) => (typeof child === 'string' ? escaped(child) : child.xml));
  return {
    xml:
      inner.length > 0 ? `<${name}${written}>${inner.join('')}</${name}>` : `<${name}${written}/>`,
  };
}

export const spelt = (point: Point): string => point.map(rounded).join(' ');

/** Shapes drawn around their own origin, moved to a point. */
export const placed = (point: Point, ...shapes: readonly Markup[]): Markup =>
  element('g', { transform: `translate(${spelt(point)})` }, ...shapes);

export const transformed = (transform: string, ...shapes: readonly Markup[]): Markup =>
  element('g', { transform }, ...shapes);

export const path = (d: string, attributes: Attributes): Markup =>
  element('path', { d, ...attributes });

export const circle = (r: number, attributes: Attributes): Markup =>
  element('circle', { r, ...attributes });

export const square = (side: number, attributes: Attributes): Markup =>
  element('rect', { x: -side / 2, y: -side / 2, width: side, height: side, ...attributes });

export const pen = (stroke: string, width: number, fill = 'none'): Attributes => ({
  fill,
  stroke,
  'stroke-width': width,
});
