import type { EventView } from '../../../engine/view';
import type { Language, Phrase } from '../../../modules/boards/words';
import type { Pair } from '../rules/seat';
import type { Markup } from './svg';

export interface Voice {
  readonly names: Pair<string>;
  readonly language: Language;
}

export interface Scene<View> extends Voice {
  readonly state: View;
}

/** An event's neighbours in the log. */
export interface Surroundings {
  readonly before?: EventView;
  readonly after?: EventView;
}

/** The part of a picture between its heading and its caption. It is `PAGE_WIDTH` wide. */
export interface Figure {
  readonly height: number;
  readonly shapes: readonly Markup[];
  /** The position in sentences, for those who cannot see it. */
  readonly description: string;
}

/** Draws and narrates one ruleset. It is given views only, so it has no secrets to show. */
export interface Renderer<View, Event> {
  text(scene: Scene<View>): string[];
  /** `log` runs up to the scene, and no further. */
  picture(scene: Scene<View>, log: readonly EventView[]): Figure;
  /** A line of a transcript, or `null` if a neighbour's line tells of this event too. */
  narrate(event: Event, voice: Voice, surroundings: Surroundings): string | null;
  /** A sentence for each house rule that is not at its default. */
  houseRuleWords?(houseRules: object): Phrase[];
}
