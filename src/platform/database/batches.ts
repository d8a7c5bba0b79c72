import type { Sql } from './sql';

/** A selection's rows, `size` at a time. It needs a transaction, in which only one may be open. */
export async function* batches<Row>(
  sql: Sql,
  selection: string,
  size: number,
): AsyncGenerator<Row[]> {
  await sql.query(`DECLARE batches CURSOR FOR ${selection}`);
  for (;;) {
    const rows = await sql.query<Row>(`FETCH ${size} FROM batches`);
    if (rows.length === 0) break;
    yield rows;
  }
  await sql.query('CLOSE batches');
}
