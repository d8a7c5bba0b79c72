import type { JSX } from 'preact';
import { at } from '../kit/board-grid';

export const CELL = 36;

export type Condition = 'afloat' | 'sunk' | 'ghost' | 'clashing';

/** A ship from above, its stern deck on the origin and its bow to the right. */
export function Hull({ decks, condition }: { decks: number; condition: Condition }): JSX.Element {
  const bow = (decks - 1) * CELL + 16;
  return (
    <g class={`hull ${condition}`}>
      <path
        d={`M-9-12H${bow - 20}Q${bow - 6}-12 ${bow} 0Q${bow - 6} 12 ${bow - 20} 12H-9Q-15 12-15 0T-9-12Z`}
      />
      {Array.from({ length: decks }, (_, deck) => (
        <g key={deck} transform={at([deck * CELL - 1, 0])}>
          {condition === 'sunk' ? (
            <path class="cross" d="M-5-5L5 5M5-5L-5 5" />
          ) : (
            <circle r="4.5" />
          )}
        </g>
      ))}
    </g>
  );
}

export function ShipIcon({ decks, condition }: Parameters<typeof Hull>[0]): JSX.Element {
  return (
    <svg class="ship-icon" viewBox={`${-CELL / 2} -14 ${decks * CELL} 28`} aria-hidden="true">
      <Hull decks={decks} condition={condition} />
    </svg>
  );
}

export function Frame({ kind }: { kind: string }): JSX.Element {
  return <rect class={kind} x="-17" y="-17" width="34" height="34" rx="5" />;
}

/** One character of a board's `grid`. Decks are left to the hull under them. */
export function Mark({ mark }: { mark: string }): JSX.Element | null {
  switch (mark) {
    case 'o':
      return (
        <g class="miss">
          <circle class="ripple" r="8" />
          <circle r="3.6" />
        </g>
      );
    case 'x':
      return (
        <g class="hit">
          <circle r="11" />
          <path class="cross" d="M-4-4L4 4M4-4L-4 4" />
        </g>
      );
    case '*':
      return (
        <g class="safe">
          <rect x="-17.5" y="-17.5" width="35" height="35" />
          <circle r="1.8" />
        </g>
      );
    default:
      return null;
  }
}

export function Crosshair(): JSX.Element {
  return (
    <g class="crosshair">
      <circle r="10" />
      <path d="M-16 0H-5M16 0H5M0-16V-5M0 16V5" />
    </g>
  );
}
