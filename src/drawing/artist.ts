import type { Pair } from '../engine/seat';
import type { Language } from './words';

export interface Scene<View> {
  readonly state: View;
  readonly names: Pair<string>;
  readonly language: Language;
}

/** Draws one ruleset. It is given views only, so it has no secrets to show. */
export interface Artist<View> {
  text(scene: Scene<View>): string[];
}
