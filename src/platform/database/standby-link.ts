import type { Pool, PoolClient } from 'pg';
import { StartupError } from '../config/startup-error';
import type { Connection } from './connection';
import type { Database } from './database';
import { ConnectionFailure } from './errors';
import { type Backend, createPool } from './pool';
import { inspect } from './prepare';
import { query, type Sql } from './sql';

interface Identity {
  readonly cluster: string;
  readonly name: string;
}

// A standby is a copy of its primary's files, and so has the number that `initdb` drew for them.
const IDENTITY = `
  SELECT system_identifier::text AS cluster, current_database() AS name FROM pg_control_system()`;

/** The connections to a server that is known to hold a copy of the primary's database. */
export class StandbyLink {
  /** For readers, who may have to queue for a connection. */
  readonly reads: Sql;
  /** For checks, on a connection of their own: a standby that is only busy must pass them. */
  readonly checks: Sql;
  /** How often a connection was lost. The next may reach a server that has replayed less. */
  losses = 0;
  private readonly pools: readonly Pool[];
  private readonly busy = new Set<PoolClient>();

  private constructor(
    { poolConfig, limits }: Backend,
    session: { schema: string; pooled: boolean; version: number },
  ) {
    const { pooled } = session;
    this.pools = [poolConfig, { ...poolConfig, max: 1 }].map((config) =>
      createPool(config, () => this.losses++, { ...session, limits, disableSeqScan: !pooled })
        .on('acquire', (client) => this.busy.add(client))
        .on('release', (_, client) => this.busy.delete(client)),
    );
    [this.reads, this.checks] = this.pools.map((pool): Sql => ({
      query: (statement, values) =>
        query(pool, pooled && typeof statement !== 'string' ? statement.text : statement, values),
    }));
  }

  /** Throws a `StartupError` if the server holds some other database. */
  static async open(backend: Backend, primary: Database): Promise<StandbyLink> {
    const pool = createPool(backend.poolConfig, () => undefined, { pooled: true });
    try {
      const { pooled, version } = await inspect(pool);
      const [found] = await query<Identity>(pool, IDENTITY);
      const [wanted] = await primary.query<Identity>(IDENTITY);
      if (found.cluster !== wanted.cluster || found.name !== wanted.name) {
        throw new StartupError(
          `Cannot use ${backend.description}: it is no copy of ${primary.backend.description}. ` +
            'DATABASE_READ_URL must name the same database, on a streaming standby.',
        );
      }
      const { schema } = primary;
      return new StandbyLink(backend, { schema, version, pooled: pooled || !!backend.pooled });
    } finally {
      await pool.end();
    }
  }

  /** Fails the queries that are under way, which a frozen server would never answer. */
  interrupt(): void {
    this.losses++;
    for (const client of this.busy) {
      (client as unknown as Connection).abort(new ConnectionFailure('the standby was left'));
    }
  }

  async close(): Promise<void> {
    this.interrupt();
    await Promise.all(this.pools.map((pool) => pool.end()));
  }
}
