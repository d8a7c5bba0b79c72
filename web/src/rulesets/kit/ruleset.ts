import type { JSX } from 'preact';
import type { Schemas } from '../../api/client';

export type Game = Schemas['Game'];
export type GameEvent = Schemas['Event'];
export type Move = Schemas['Move'];

export interface TableProps {
  /** The game now, or as it stood at the move that is being replayed. */
  readonly game: Game;
  /** The log up to that point. */
  readonly events: readonly GameEvent[];
  readonly names: readonly string[];
  /** Whether the viewer is playing this game and looking at its present. */
  readonly playing: boolean;
  readonly play: (move: Move) => void;
  /** The cells or holes of the last refusal. */
  readonly faults: readonly string[];
}

/** An event in words, or `null` for one that needs no line of its own. */
export type Narrator = (
  event: GameEvent,
  names: readonly string[],
  before: GameEvent | undefined,
) => string | null;

/** All that the game page needs to know about a ruleset. */
export interface Ruleset {
  readonly Table: (props: TableProps) => JSX.Element | null;
  /** What a player has left, shown under their name. */
  readonly Strength: (props: { game: Game; seat: number }) => JSX.Element | null;
  readonly useWords: () => { readonly brief: readonly string[] };
  readonly useRefusals: () => Readonly<Record<string, string>>;
  readonly useNarrator: () => Narrator;
  /** Whether chance has picked who starts, after which a rated game cannot be aborted. */
  readonly hasOpened: (game: Game) => boolean;
  readonly mayDraw: (game: Game) => boolean;
}
