import type { JSX } from 'preact';
import type { Moment } from './moments';

const SIGNS: Record<Moment['kind'], string> = {
  forced: '→',
  best: '★',
  good: '✓',
  inaccuracy: '?!',
  mistake: '?',
  blunder: '??',
  swing: '⇅',
};

/** A verdict as chess books write it. Its name always stands nearby. */
export function Sign({ kind }: Pick<Moment, 'kind'>): JSX.Element {
  return <span class={`sign sign-${kind}`} data-sign={SIGNS[kind]} aria-hidden="true" />;
}
