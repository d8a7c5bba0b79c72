import { Injectable } from '@nestjs/common';
import type { Outage } from '../../engine/timekeeping';
import { Database } from '../../platform/database/database';
import { SECOND } from '../../platform/primitives/duration';
import { Runtime } from '../../platform/runtime/runtime';
import type { WriteContext } from './pending-write';

const OUTAGE_THRESHOLD = 10 * SECOND;

/** Well under the threshold: so soon after this node's own beat, there can be no new outage. */
const TRUSTED_FOR = 5 * SECOND;

const BEAT = `
  WITH beat AS (
    INSERT INTO heartbeat (at, previous) VALUES ($1, $1)
    ON CONFLICT (id) DO UPDATE SET previous = heartbeat.at, at = greatest(heartbeat.at, $1)
    RETURNING previous, at
  )
  INSERT INTO outages (began_at, ended_at)
  SELECT previous, at FROM beat WHERE at - previous > interval '${OUTAGE_THRESHOLD} milliseconds'`;

/** Notices the times when no node could reach the database. */
@Injectable()
export class Heartbeat {
  private outages: readonly Outage[] = [];
  private lastBeat = -Infinity;

  constructor(
    private readonly database: Database,
    private readonly runtime: Runtime,
  ) {}

  /** The present, with every outage before it: the first write after one waits to learn of it. */
  async context(): Promise<WriteContext> {
    const now = this.runtime.now();
    if (now - this.lastBeat > TRUSTED_FOR) await this.beat();
    return { now, outages: this.outages, random: this.runtime.random };
  }

  /** Whether so long has passed that the moment may lie in an outage which it does not know of. */
  isStale({ now }: WriteContext): boolean {
    return this.runtime.now() - now > OUTAGE_THRESHOLD - TRUSTED_FOR;
  }

  async beat(): Promise<void> {
    // A beat timed before a wait for the database would split an outage into gaps too short to count.
    await this.database.query('SELECT');
    const now = this.runtime.now();
    await this.database.query(BEAT, [new Date(now)]);
    // A statement of its own, to see an outage that another node recorded while this one waited.
    const rows = await this.database.query<{ began_at: Date; ended_at: Date }>(
      'SELECT began_at, ended_at FROM outages WHERE ended_at > $1 ORDER BY ended_at',
      [new Date(this.lastOutageEnd)],
    );
    const found = rows
      .map((row) => ({ beganAt: row.began_at.getTime(), endedAt: row.ended_at.getTime() }))
      .filter((outage) => outage.endedAt > this.lastOutageEnd);
    if (found.length > 0) this.outages = [...this.outages, ...found];
    this.lastBeat = Math.max(this.lastBeat, now);
  }

  private get lastOutageEnd(): number {
    return this.outages.at(-1)?.endedAt ?? 0;
  }
}
