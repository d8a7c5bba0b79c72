import type { Sql } from '../../platform/database/database';

// The ids come as JSON, since PostgreSQL plans afresh each time for a short array.
const REVISIONS = {
  name: 'revisions',
  text: `
    SELECT (SELECT revision FROM live_games WHERE game_id = id::uuid)
    FROM json_array_elements_text($1) WITH ORDINALITY wanted(id, place) ORDER BY place`,
};

interface Batch {
  readonly ids: string[];
  readonly rows: Promise<{ revision: number | null }[]>;
}

/**
 * Asks the database for games' revisions, in one query for the requests that arrive together. Nobody
 * joins a query that has been sent, so an answer reflects every write committed before it was asked for.
 */
export class Revisions {
  private unsent?: Batch;

  constructor(private readonly sql: Sql) {}

  /** `null` if the game is over, or unknown. */
  async of(gameId: string): Promise<number | null> {
    const { ids, rows } = (this.unsent ??= this.newBatch());
    const place = ids.push(gameId) - 1;
    return (await rows)[place].revision;
  }

  private newBatch(): Batch {
    const ids: string[] = [];
    const rows = new Promise(setImmediate).then(() => {
      this.unsent = undefined;
      return this.sql.query<{ revision: number | null }>(REVISIONS, [JSON.stringify(ids)]);
    });
    return { ids, rows };
  }
}
