import type { Random } from '../engine/chance';
import { type Command, decide } from '../engine/decide';
import type { GameEvent, LoggedEvent } from '../engine/events';
import { evolve } from '../engine/evolve';
import type { Game } from '../engine/game';
import { Refusal } from '../engine/refusal';
import type { KeyedRequest } from './receipts';
import type { Person, StoredGame } from './stored-game';

/** The moment at which a write is decided. */
export interface Moment {
  readonly now: number;
  readonly random: Random;
}

/** What a request came to: the events it caused, and the game as they left it. */
export interface Written {
  readonly stored: StoredGame;
  readonly events: readonly LoggedEvent[];
}

/** One write to one game, worked out in memory and then committed whole or not at all. */
export class Draft {
  game: Game;
  people: readonly Person[];
  readonly events: LoggedEvent[] = [];
  /** The request to remember with the write. */
  request?: KeyedRequest;
  /** The events after this one are the request's own. */
  ownAfter: number;
  readonly at: number;

  constructor(
    readonly base: StoredGame,
    private readonly moment: Moment,
  ) {
    this.game = base.game;
    this.people = base.people;
    this.ownAfter = base.game.version;
    // Nodes' clocks differ a little, and a log never runs backwards.
    this.at = Math.max(moment.now, base.game.updatedAt);
  }

  /** A game that is not stored yet: its first event is part of the write. */
  static ofNewGame(base: StoredGame, created: GameEvent, moment: Moment): Draft {
    const draft = new Draft(base, moment);
    draft.events.push({ seq: 1, at: base.game.createdAt, event: created });
    draft.ownAfter = 0;
    return draft;
  }

  run(command: Command): Refusal | null {
    const decision = decide(this.game, command, this.moment.random);
    if (decision instanceof Refusal) return decision;
    this.record(decision);
    return null;
  }

  get isEmpty(): boolean {
    return this.events.length === 0 && this.request === undefined;
  }

  get changesStatus(): boolean {
    return this.base.revision === 0 || this.game.status !== this.base.game.status;
  }

  /** The outcome, once the draft is committed. */
  get written(): Written {
    const { revision } = this.base;
    return {
      stored: {
        game: this.game,
        revision: revision === null || this.isEmpty ? revision : revision + 1,
        people: this.people,
      },
      events: this.events.filter((event) => event.seq > this.ownAfter),
    };
  }

  private record(events: readonly GameEvent[]): void {
    for (const event of events) {
      const logged = { seq: this.game.version + 1, at: this.at, event };
      this.events.push(logged);
      this.game = evolve(this.game, logged);
    }
  }
}
