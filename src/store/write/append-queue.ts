import type { Sql } from '../../platform/database/database';
import { isRolledBack, isUnavailable } from '../../platform/database/errors';
import { append } from './append';
import type { PendingWrite } from './pending-write';

/** One statement commits while the next is being worked on. More would only shrink the batches. */
const STATEMENTS_IN_FLIGHT = 2;
const MAX_WRITES = 100;

interface Waiting {
  readonly pending: PendingWrite;
  resolve(written: boolean): void;
  reject(error: unknown): void;
}

/**
 * Commits the writes of several games in one statement. A write never waits for company: it shares
 * a statement only with those that arrived while the database was busy.
 */
export class AppendQueue {
  private waiting: Waiting[] = [];
  private inFlight = 0;

  constructor(private readonly sql: Sql) {}

  /** True once the write is committed; false if it certainly was not, and must be decided again. */
  add(pending: PendingWrite): Promise<boolean> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ pending, resolve, reject });
      if (this.inFlight < STATEMENTS_IN_FLIGHT) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.inFlight++;
    // Lets the requests that have already been received join in.
    await new Promise(setImmediate);
    while (this.waiting.length > 0) await this.commit(this.take());
    this.inFlight--;
  }

  /** The oldest pending writes, at most one a game. */
  private take(): Waiting[] {
    const batch = new Map<string, Waiting>();
    this.waiting = this.waiting.filter((one) => {
      const { id } = one.pending.game;
      return batch.size === MAX_WRITES || batch.has(id) || !batch.set(id, one);
    });
    return [...batch.values()];
  }

  private async commit(batch: readonly Waiting[]): Promise<void> {
    try {
      const written = await append(
        this.sql,
        batch.map((one) => one.pending),
      );
      for (const one of batch) one.resolve(written.has(one.pending.game.id));
    } catch (error) {
      if (isRolledBack(error)) {
        // Each is then tried alone under its lock, so only the write at fault meets the error again.
        for (const one of batch) one.resolve(false);
      } else {
        const failed = isUnavailable(error) ? [...batch, ...this.waiting.splice(0)] : batch;
        for (const one of failed) one.reject(error);
      }
    }
  }
}
