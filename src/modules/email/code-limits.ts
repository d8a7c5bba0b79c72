import { Injectable } from '@nestjs/common';
import { Settings } from '../../platform/config/settings';
import type { Sql } from '../../platform/database/database';
import { DAY, HOUR } from '../../platform/primitives/duration';
import { sha256 } from '../../platform/primitives/random';
import { newId, Runtime } from '../../platform/runtime/runtime';
import { Pruner } from '../../platform/scheduler/pruner';

/**
 * Keeps the server from being used to flood an inbox: so many codes a day, and then one an hour.
 * With a flat limit, a stranger could use it up and leave the inbox's owner with no code for a day.
 * The counts are stored, so they hold across nodes and restarts.
 */
@Injectable()
export class CodeLimits {
  constructor(
    private readonly settings: Settings,
    private readonly runtime: Runtime,
    pruner: Pruner,
  ) {
    pruner.register({
      name: 'code requests',
      keptFor: DAY,
      statement: `
        DELETE FROM code_requests WHERE ctid = ANY(ARRAY(
          SELECT ctid FROM code_requests WHERE at < $1 LIMIT $2))`,
    });
  }

  /** Counts one code against each of these and returns 0, or returns how long to wait for room. */
  async take(sql: Sql, ...names: string[]): Promise<number> {
    const now = this.runtime.now();
    const counters = names.map(sha256).sort();
    for (const counter of counters) {
      await sql.query('SELECT pg_advisory_xact_lock(hashtext($1))', [counter]);
      const [{ count, last }] = await sql.query<{ count: number; last: Date }>(
        'SELECT count(*), max(at) AS last FROM code_requests WHERE counter = $1 AND at > $2 AND at < $3',
        [counter, new Date(now - DAY), new Date(now + HOUR)],
      );
      const wait = count < this.settings.rates.mailedCodes ? 0 : +last + HOUR - now;
      if (wait > 0) return wait;
    }
    for (const counter of counters) {
      await sql.query('INSERT INTO code_requests (id, counter, at) VALUES ($1, $2, $3)', [
        newId(now, this.runtime.random),
        counter,
        new Date(now),
      ]);
    }
    return 0;
  }
}
