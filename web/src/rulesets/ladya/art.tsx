import type { JSX } from 'preact';
import './art.css';

export function Icon(): JSX.Element {
  return (
    <>
      <path class="art-sail" d="M12 8h16q3 7 0 14H12q3-7 0-14z" />
      <path class="art-deck" d="M4 18q2 8 8 8h16q6 0 8-8 1 15-9 15H13Q3 33 4 18z" />
      <path class="art-mast" d="M20 5v3m0 14v4" />
    </>
  );
}

/** The three rows of holes: `b` and `r` are the blue and the red crew. */
const ROWS = ['...r.bbbbbbb', '.b..r..b..r..', '..b..rrrrrrr'];
const SAILORS: Partial<Record<string, string>> = { b: 'art-blue', r: 'art-red' };

export function Banner(): JSX.Element {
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
