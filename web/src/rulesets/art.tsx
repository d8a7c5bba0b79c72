import type { JSX } from 'preact';
import type { RulesetId } from '../ui/terms';

interface Props {
  readonly ruleset: RulesetId;
}

const ART: Record<RulesetId, { icon: JSX.Element; banner: () => JSX.Element }> = {
  battleship: {
    icon: (
      <>
        <path class="art-hull" d="M5 23h31l-5 7H8zM13 17h11v6H13zM17 10h3v7h-3zM24 19h8v2h-8z" />
        <path class="art-grid" d="M4 34q4-3 8 0t8 0 8 0 8 0" />
      </>
    ),
    banner: () => <Sea />,
  },
  ladya: {
    icon: (
      <>
        <path class="art-sail" d="M12 8h16q3 7 0 14H12q3-7 0-14z" />
        <path class="art-deck" d="M4 18q2 8 8 8h16q6 0 8-8 1 15-9 15H13Q3 33 4 18z" />
        <path class="art-mast" d="M20 5v3m0 14v4" />
      </>
    ),
    banner: () => <Boat />,
  },
};

/** A list may hold a game of a ruleset that this client does not know. It gets bare water. */
export function RulesetIcon({ ruleset }: Props): JSX.Element {
  return (
    <svg class="art icon" viewBox="0 0 40 40" aria-hidden="true">
      <rect class="art-water" width="40" height="40" />
      {ART[ruleset]?.icon}
    </svg>
  );
}

/** A game in progress, as a wide picture. */
export function RulesetBanner({ ruleset }: Props): JSX.Element {
  return (
    <svg class="art banner" viewBox="0 0 280 100" aria-hidden="true">
      <rect class="art-water" width="280" height="100" />
      {ART[ruleset].banner()}
    </svg>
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

function Sea(): JSX.Element {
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
      <rect class="art-sail" x="162" y="62" width="56" height="16" rx="8" />
      {MISSES.map((cell) => (
        <circle class="art-miss" cx="10" cy="10" r="2.5" transform={at(cell)} />
      ))}
      {HITS.map((cell) => (
        <path class="art-hit" d="M6 6l8 8m0-8l-8 8" transform={at(cell)} />
      ))}
    </>
  );
}

/** The three rows of holes: `b` and `r` are the blue and the red crew. */
const ROWS = ['...r.bbbbbbb', '.b..r..b..r..', '..b..rrrrrrr'];
const SAILORS: Partial<Record<string, string>> = { b: 'art-blue', r: 'art-red' };

function Boat(): JSX.Element {
  return (
    <>
      <path class="art-deck" d="M22 14h188q40 4 62 36-22 32-62 36H22q-16-36 0-72z" />
      {ROWS.flatMap((holes, row) =>
        [...holes].map((hole, column) => (
          <circle
            class={SAILORS[hole] ?? 'art-hole'}
            cx={32 + column * 17}
            cy={29 + row * 21}
            r={SAILORS[hole] ? 6.5 : 2.5}
          />
        )),
      )}
    </>
  );
}
