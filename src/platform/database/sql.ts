import type { Pool, PoolClient } from 'pg';
import { isUnavailable } from './errors';

/** A statement with a name is prepared once per connection. */
export type Statement = string | { name: string; text: string };

export interface Sql {
  query<Row>(statement: Statement, values?: readonly unknown[]): Promise<Row[]>;
}

/** Runs one statement. Unlike `pool.query`, keeps the connection when the statement is refused. */
export async function query<Row>(
  pool: Pool,
  statement: Statement,
  values?: readonly unknown[],
): Promise<Row[]> {
  const client = await pool.connect();
  let broken = false;
  try {
    return await rowsOf<Row>(client, statement, values);
  } catch (error) {
    broken = isUnavailable(error);
    throw error;
  } finally {
    client.release(broken);
  }
}

/** Resolves only if the work's statements were committed, and rolls them back if it throws. */
export async function transaction<T>(pool: Pool, work: (sql: Sql) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  let ended = false;
  let broken = false;
  const sql: Sql = {
    // Once released, the client may be inside someone else's transaction.
    query: (statement, values) =>
      ended
        ? Promise.reject(new Error('The transaction has already ended.'))
        : rowsOf(client, statement, values),
  };
  try {
    // The guards and locks above this layer rely on each statement seeing the latest commits.
    await client.query('BEGIN ISOLATION LEVEL READ COMMITTED');
    const result = await work(sql).finally(() => (ended = true));
    // After a failed statement, PostgreSQL answers COMMIT with a rollback and no error.
    const { command } = await client.query('COMMIT');
    if (command !== 'COMMIT') throw new Error('A failed statement rolled the transaction back.');
    return result;
  } catch (error) {
    broken = isUnavailable(error) || !(await rollBack(client));
    throw error;
  } finally {
    client.release(broken);
  }
}

async function rollBack(client: PoolClient): Promise<boolean> {
  try {
    await client.query('ROLLBACK');
    return true;
  } catch {
    return false;
  }
}

async function rowsOf<Row>(
  client: PoolClient,
  statement: Statement,
  values?: readonly unknown[],
): Promise<Row[]> {
  const { name, text } = typeof statement === 'string' ? { text: statement } : statement;
  const result = await client.query({ name, text, values: values as unknown[] | undefined });
  return result.rows as Row[];
}
