import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type Command, NO_SUCH_GAME } from '../../engine/decide';
import { canRead, isOver, participantsOf } from '../../engine/game';
import { Database } from '../../platform/database/database';
import { isUniqueViolation } from '../../platform/database/errors';
import { Signals } from '../../platform/database/signals';
import { Problem } from '../../platform/http/problem';
import { Refusal } from '../../rulesets/kit/rules/refusal';
import { loadGame } from '../log/load';
import type { StoredGame } from '../log/stored-game';
import { AppendQueue } from './append-queue';
import { GameTransaction, KeyTakenError } from './game-transaction';
import { Heartbeat } from './heartbeat';
import { Draft, type Written } from './pending-write';
import type { KeyedRequest } from './receipts';

const CACHED_GAMES = 2000;

/** Trying again first learns of any outage, whose time may save the game. */
class StaleTimeoutError extends Problem {
  constructor() {
    super('unavailable', 'The database is slow to answer. Retry shortly.', {
      retryAfterSeconds: 1,
    });
  }
}

/** The one way in which games are read and written. */
@Injectable()
export class GameStore {
  /** Only ever a guess at a game's state, which the append's revision guard then checks. */
  private readonly recent = new LRUCache<string, StoredGame>({ max: CACHED_GAMES });
  private readonly appends: AppendQueue;

  constructor(
    private readonly database: Database,
    private readonly heartbeat: Heartbeat,
    private readonly signals: Signals,
  ) {
    this.appends = new AppendQueue(database);
  }

  load(gameId: string): Promise<StoredGame | undefined> {
    return loadGame(this.database, gameId);
  }

  /** The game as it is now, if this reader may know of it. */
  async read(gameId: string, playerId: string | null, invite?: string): Promise<StoredGame> {
    const stored = await this.load(gameId);
    if (!stored || !canRead(stored.game, playerId, invite)) throw Problem.from(NO_SUCH_GAME);
    return stored;
  }

  /**
   * Runs a command and returns once it is committed. An ordinary move takes one statement and no
   * lock. Anything else (a refusal, a repeat, a lost race, the end of the game) is decided again
   * under the game's lock, so no answer ever rests on a copy that may be outdated.
   */
  async run(gameId: string, command: Command, request?: KeyedRequest): Promise<Written> {
    const cached = this.recent.get(gameId);
    let outcome = cached ? await this.tryUnlocked(cached, command, request) : 'in-doubt';
    if (outcome === 'in-doubt') {
      outcome = await this.tryUnlocked(await this.read(gameId, command.by), command, request);
    }
    if (typeof outcome === 'object') return outcome;
    return this.write([], request, async (transaction) => {
      const draft = await transaction.openOne(gameId);
      return draft.run(command) ?? draft;
    });
  }

  /**
   * Serves one request under locks. `work` returns the draft that answers it, or a refusal. A
   * request that was served before gets its first outcome instead.
   */
  async write(
    accountIds: readonly string[],
    request: KeyedRequest | undefined,
    work: (transaction: GameTransaction) => Promise<Draft | Refusal>,
  ): Promise<Written> {
    // Locking its sender makes two copies of a request take turns, so the second sees the receipt.
    const locked = request ? [...accountIds, request.playerId] : accountIds;
    const outcome = await this.transaction(locked, async (transaction) => {
      const earlier = await transaction.recall(request);
      if (earlier) return earlier;
      const answer = await work(transaction);
      // An unlocked copy of the request may have committed while this one waited for the game.
      if (answer instanceof Refusal) return (await transaction.recall(request)) ?? answer;
      answer.request = request;
      return answer;
    });
    if (outcome instanceof Refusal) throw Problem.from(outcome);
    return outcome instanceof Draft ? outcome.written : outcome;
  }

  /** Runs `work` with these accounts locked, then commits every draft that it opened. */
  async transaction<T>(
    accountIds: readonly string[],
    work: (transaction: GameTransaction) => Promise<T>,
  ): Promise<T> {
    const attempt = async (): Promise<T> => {
      const moment = await this.heartbeat.moment();
      const { result, transaction } = await this.database.transaction(async (sql) => {
        const transaction = new GameTransaction(sql, moment);
        if (accountIds.length > 0) await transaction.lockAccounts(accountIds);
        const result = await work(transaction);
        await transaction.flush();
        if (transaction.flushed.some((draft) => draft.ranOut) && this.heartbeat.isStale(moment)) {
          throw new StaleTimeoutError();
        }
        return { result, transaction };
      });
      for (const draft of transaction.flushed) this.committed(draft);
      this.signals.announce(transaction.toWake);
      return result;
    };
    return attempt().catch((error: unknown) => {
      const outdated = error instanceof KeyTakenError || error instanceof StaleTimeoutError;
      if (outdated || isUniqueViolation(error)) return attempt();
      throw error;
    });
  }

  /** What is `in-doubt` may yet succeed on a fresher copy: another node may have moved since. */
  private async tryUnlocked(
    base: StoredGame,
    command: Command,
    request: KeyedRequest | undefined,
  ): Promise<Written | 'in-doubt' | 'needs-locks'> {
    const draft = new Draft(base, await this.heartbeat.moment());
    const refusal = draft.run(command);
    if (draft.changesStatus) return 'needs-locks';
    if (refusal || draft.isEmpty) return 'in-doubt';
    draft.request = request;
    if (!(await this.appends.add(draft))) return 'in-doubt';
    this.committed(draft);
    return draft.written;
  }

  private committed(draft: Draft): void {
    const { game, events, aside, base } = draft;
    if (isOver(game)) this.recent.delete(game.id);
    else this.recent.set(game.id, draft.written.stored);
    if (events.length > 0 || aside.reminded !== base.aside.reminded) {
      this.signals.announce([game.id, ...participantsOf(game)]);
    }
  }
}
