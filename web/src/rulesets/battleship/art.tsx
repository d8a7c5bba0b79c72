import type { JSX } from 'preact';
import './art.css';

export function Icon(): JSX.Element {
  return (
    <>
      <path class="art-hull" d="M5 23h31l-5 7H8zM13 17h11v6H13zM17 10h3v7h-3zM24 19h8v2h-8z" />
      <path class="art-grid" d="M4 34q4-3 8 0t8 0 8 0 8 0" />
    </>
  );
}

const times = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** The column, row, width and height of each ship. */
const SHIPS = [
  [1, 1, 4, 1],
  [6, 2, 1, 2],
  [12, 0, 1, 3],
  [2, 3, 1, 1],
];
const MISSES = ['0 4', '4 3', '7 0', '9 1', '11 4', '13 3'];
const HITS = ['3 1', '8 3', '9 3', '10 3'];

export function Banner(): JSX.Element {
  const at = (cell: string): string => `scale(20) translate(${cell}) scale(0.05)`;
  const grid = times(13).map((line) => `M${line * 20 + 20} 0v100M0 ${line * 20 + 20}h280`);
  return (
    <>
      <path class="art-grid" d={grid.join('')} />
      {SHIPS.map((ship) => {
        const [x, y, width, height] = ship.map((cells) => cells * 20);
        return (
          <rect class="art-hull" x={x + 2} y={y + 2} width={width - 4} height={height - 4} rx="8" />
        );
      })}
      <rect class="art-sunk" x="162" y="62" width="56" height="16" rx="8" />
      {MISSES.map((cell) => (
        <circle class="art-miss" cx="10" cy="10" r="2.5" transform={at(cell)} />
      ))}
      {HITS.map((cell) => (
        <path class="art-hit" d="M6 6l8 8m0-8l-8 8" transform={at(cell)} />
      ))}
    </>
  );
}
