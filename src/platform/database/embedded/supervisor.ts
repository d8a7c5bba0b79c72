import type { PGlite } from '@electric-sql/pglite';
import { Instance } from './instance';

/** A start blocks the process, so one that failed is followed by a pause this many times as long. */
const PAUSE_FACTOR = 3;

/** Starts PostgreSQL again after a crash, as a server's postmaster would. It recovers from its log. */
export class Supervisor {
  private restarting: Promise<void> | undefined;
  private failure: { error: unknown; until: number } | undefined;

  constructor(
    private readonly cluster: string,
    private instance: Instance,
  ) {}

  /** A PGlite that is running, or the reason why there is none. */
  async running(): Promise<PGlite> {
    if (this.instance.crash) {
      if (this.failure && performance.now() < this.failure.until) throw this.failure.error;
      await (this.restarting ??= this.restart().finally(() => (this.restarting = undefined)));
    }
    return this.instance.pglite;
  }

  async close(): Promise<void> {
    await this.restarting?.catch(() => undefined);
    await this.instance.close();
  }

  private async restart(): Promise<void> {
    const began = performance.now();
    try {
      await this.instance.close();
      this.instance = await Instance.start(this.cluster);
    } catch (error) {
      const now = performance.now();
      this.failure = { error, until: now + PAUSE_FACTOR * (now - began) };
      throw error;
    }
  }
}
