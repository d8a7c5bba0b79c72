import type { Sql, Statement } from './sql';

interface Batch<Row> {
  readonly keys: string[];
  readonly rows: Promise<ReadonlyMap<string, Row>>;
}

/**
 * Finds rows by key, in one query for all the requests that arrive together. Nobody joins a query that
 * has been sent, so an answer reflects every write committed before it was asked for.
 */
export class SharedLookup<Row> {
  private readonly statement: Statement;
  private unsent?: Batch<Row>;

  /** `select` finds the row for one `key`, which is text. */
  constructor(
    private readonly sql: Sql,
    name: string,
    select: string,
  ) {
    // The keys come as JSON, since PostgreSQL plans afresh each time for a short array.
    const text = `SELECT * FROM json_array_elements_text($1) keys(key), LATERAL (${select} LIMIT 1) found`;
    this.statement = { name, text };
  }

  async find(key: string): Promise<Row | undefined> {
    const { keys, rows } = (this.unsent ??= this.newBatch());
    keys.push(key);
    return (await rows).get(key);
  }

  private newBatch(): Batch<Row> {
    const keys: string[] = [];
    const rows = new Promise(setImmediate).then(async () => {
      this.unsent = undefined;
      const found = await this.sql.query<Row & { key: string }>(this.statement, [
        JSON.stringify(keys),
      ]);
      return new Map(found.map((row) => [row.key, row]));
    });
    return { keys, rows };
  }
}
