import type { GameEvent } from '../../engine/events';
import { begin, evolve } from '../../engine/evolve';
import { type Game, isOver, STATUSES } from '../../engine/game';
import { UnknownRulesError } from '../../engine/rules';
import { viewEvent } from '../../engine/view';
import * as read from '../../rulesets/kit/rules/published';
import {
  Discrepancy,
  type ExportedGame,
  isObject,
  quote,
  Unknown,
} from '../../rulesets/kit/rules/published';
import type { Sight } from '../../rulesets/kit/rules/ruleset';
import { creation, EVENT_TYPES, reenact } from './causes';
import { compare } from './compare';
import { checkHeader, type Header, readHeader, readRules } from './header';

export type Verdict =
  | { readonly kind: 'passed' | 'skipped' }
  | { readonly kind: 'faulty' | 'unchecked'; readonly seq: number; readonly detail: string };

const REVEALED: Sight = { viewer: null, revealed: true };

/** Replays one game. A fault in its seed is put at `seq` 1, and one in its summary at its last. */
export function verifyGame({ game, events }: ExportedGame): Verdict {
  let seq = 1;
  try {
    const isFinished = read.known(game.status, 'status', STATUSES) === 'finished';
    const finish = events.findIndex((event) => isObject(event) && event.type === 'game-finished');
    if (!isFinished && finish < 0) return { kind: 'skipped' };
    // Before all else: a game whose rules are unknown must never be called false.
    const rules = readRules(game);
    if (!isFinished) {
      seq += finish;
      throw new Discrepancy(`The game finishes here, but "game.status" is ${quote(game.status)}.`);
    }
    const replay = new Replay(readHeader(game, rules));
    for (; seq <= events.length; seq++) replay.follow(seq, events[seq - 1]);
    const finished = replay.end();
    seq = finished.version;
    checkHeader(game, finished);
    return { kind: 'passed' };
  } catch (error) {
    if (error instanceof Discrepancy) return { kind: 'faulty', seq, detail: error.message };
    if (error instanceof Unknown || error instanceof UnknownRulesError) {
      return { kind: 'unchecked', seq, detail: error.message };
    }
    throw error;
  }
}

/** The engine's own log of a game, written in step with the published one. */
class Replay {
  private game: Game;
  /** What the engine has decided, and the published log has yet to show. */
  private owed: GameEvent[];

  constructor(private readonly header: Header) {
    const created = creation(header);
    this.game = begin(header.id, created, -Infinity);
    this.owed = [created];
  }

  follow(seq: number, value: unknown): void {
    const published = read.object(value, 'event');
    if (published.seq !== seq) {
      throw new Discrepancy(
        `"seq" is ${quote(published.seq)}: an event is missing, repeated or moved.`,
      );
    }
    const type = read.known(published.type, 'event type', EVENT_TYPES);
    if (isOver(this.game)) throw new Discrepancy(`The log goes on after the end, with ${type}.`);
    const at = read.instant(published.at, 'at');
    // Only the correction of a clock that was fast goes back in time.
    if (at < this.game.updatedAt && !(type === 'clock-adjusted' && published.cause === 'outage')) {
      throw new Discrepancy('It is dated before the event that it follows.');
    }

    if (this.owed.length === 0) this.owed = reenact(this.game, this.header, type, published);
    const event = this.owed.shift();
    if (!event) throw new Discrepancy(`Nothing could have caused ${type} here.`);

    const logged = { seq, at, event };
    compare(published, viewEvent(this.game, logged, REVEALED));
    this.game =
      event.type === 'game-created' ? begin(this.header.id, event, at) : evolve(this.game, logged);
  }

  end(): Game {
    if (isOver(this.game)) return this.game;
    throw new Discrepancy('The log is cut short: it stops before the game is finished.');
  }
}
