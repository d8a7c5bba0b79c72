import { PrismaPg } from '@prisma/adapter-pg';
import type { Pool, PoolConfig } from 'pg';
import { StartupError } from '../config/startup-error';
import { codeOf, isUnavailable, reasonOf } from './errors';
import { PrismaClient } from './generated/client';
import { lacking, migrate, readMigrations } from './migrations';
import { type Backend, createPool, isBehindPooler } from './pool';
import { postgresAt } from './postgres';
import { query, type Sql, type Statement, transaction } from './sql';

export type { Sql, Statement };

export interface DatabaseOptions {
  /** A PostgreSQL server, or null for the embedded database in `dataDir`. */
  url: string | null;
  dataDir: string;
  poolSize: number;
  /** For long commands: no query is given up for taking too long. */
  noQueryTimeout?: boolean;
  /** For commands that must not mistake a wrong address for an installation, nor upgrade one. */
  skipMigrations?: boolean;
  /** Told of failures that belong to no query, such as an idle connection dropping. */
  onError: (error: Error) => void;
}

const UPKEEP_INTERVAL_MS = 10 * 60_000;

/** Raw SQL and Prisma over one pool, on a database whose schema is up to date. */
export class Database implements Sql {
  readonly prisma: PrismaClient;
  private readonly upkeep: NodeJS.Timeout | undefined;
  private closing: Promise<void> | undefined;

  private constructor(
    private readonly backend: Backend,
    private readonly pool: Pool,
    readonly embedded: boolean,
    /** Behind a pooler, the next statement may go to a server that has not prepared it. */
    readonly pooled: boolean,
    onError: (error: Error) => void,
  ) {
    this.prisma = new PrismaClient({ adapter: new PrismaPg(pool) });
    if (embedded) {
      this.upkeep = setInterval(() => void this.tidy().catch(onError), UPKEEP_INTERVAL_MS).unref();
    }
  }

  /** Connects and migrates, or throws a `StartupError` that says why it cannot. */
  static async open({
    url,
    dataDir,
    poolSize,
    noQueryTimeout,
    skipMigrations = false,
    onError,
  }: DatabaseOptions): Promise<Database> {
    const backend =
      url === null ? await openEmbedded(dataDir, skipMigrations) : postgresAt(url, poolSize);
    let pooled: boolean;
    try {
      pooled = (await prepare(backend, skipMigrations, onError)) && url !== null;
    } catch (error) {
      await backend.close();
      throw explain(error, backend);
    }
    const config = noQueryTimeout ? withoutTimeout(backend) : backend.poolConfig;
    return new Database(
      backend,
      createPool(config, onError, !pooled),
      url === null,
      pooled,
      onError,
    );
  }

  query<Row>(statement: Statement, values?: readonly unknown[]): Promise<Row[]> {
    return query(this.pool, this.sendable(statement), values);
  }

  /** Inside `work`, use only its `sql`: the embedded database has no second connection. */
  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return transaction(this.pool, (sql) =>
      work({ query: (statement, values) => sql.query(this.sendable(statement), values) }),
    );
  }

  /** Waits for running queries. Safe to call twice. */
  close(): Promise<void> {
    return (this.closing ??= this.shutDown());
  }

  private sendable(statement: Statement): Statement {
    return this.pooled && typeof statement !== 'string' ? statement.text : statement;
  }

  /** PGlite neither vacuums nor checkpoints by itself, so its tables and log would only grow. */
  private async tidy(): Promise<void> {
    await this.query('VACUUM ANALYZE');
    if (!this.closing) await this.query('CHECKPOINT');
  }

  private async shutDown(): Promise<void> {
    clearInterval(this.upkeep);
    await this.prisma.$disconnect();
    await this.pool.end();
    await this.backend.close();
  }
}

const withoutTimeout = ({ poolConfig }: Backend): PoolConfig => ({
  ...poolConfig,
  query_timeout: undefined,
});

/**
 * Migrates, and tells whether a pooler is in the way. Has a pool of its own, because a migration may
 * take longer than any request should.
 */
async function prepare(
  backend: Backend,
  skipMigrations: boolean,
  onError: (error: Error) => void,
): Promise<boolean> {
  const pool = createPool(withoutTimeout(backend), onError);
  try {
    const [{ encoding }] = await query<{ encoding: string }>(
      pool,
      "SELECT current_setting('server_encoding') AS encoding",
    );
    if (encoding !== 'UTF8') {
      throw new StartupError(
        `Cannot use ${backend.description}: its encoding is ${encoding}, and Flotilla needs UTF8.`,
      );
    }
    await transaction(pool, (sql) =>
      skipMigrations ? requireUpToDate(sql, backend) : migrate(sql, readMigrations()),
    );
    return await isBehindPooler(pool);
  } finally {
    await pool.end();
  }
}

async function requireUpToDate(sql: Sql, { description }: Backend): Promise<void> {
  const migrations = readMigrations();
  const { length } = await lacking(sql, migrations);
  if (length === 0) return;
  throw new StartupError(
    length === migrations.length
      ? `Flotilla has never run on ${description}. Check DATABASE_URL and DATA_DIR.`
      : `An older release last ran on ${description}. Use its command, or start this one's server first.`,
  );
}

function explain(error: unknown, { description }: Backend): StartupError {
  if (error instanceof StartupError) return error;
  const reason = reasonOf(error);
  if (codeOf(error) === '3D000') {
    return new StartupError(`Cannot find ${description}: create it, or correct DATABASE_URL.`);
  }
  if (codeOf(error)?.startsWith('28') || reason.startsWith('SASL')) {
    return new StartupError(
      `Cannot sign in to ${description}: ${reason}. Check the user and password in DATABASE_URL.`,
    );
  }
  const verb = isUnavailable(error) ? 'reach' : 'use';
  return new StartupError(`Cannot ${verb} ${description}: ${reason}.`);
}

/** Loaded on demand, so that a server on PostgreSQL never holds PGlite in memory. */
async function openEmbedded(dataDir: string, mustExist: boolean): Promise<Backend> {
  const embedded = await import('./embedded/embedded.js');
  return embedded.openEmbedded(dataDir, mustExist);
}
