import { loadGame } from '../../src/store/log/load';
import { useServer } from '../support/server';
import { Table } from '../support/table';

const server = useServer();

test('the plan that is kept for loading a game scans no table, however small they were', async () => {
  const { id } = await Table.start(server, { ruleset: 'ladya' });
  await server.database.transaction(async (sql) => {
    await sql.query('ANALYZE');
    // PostgreSQL considers keeping a plan from the sixth run on.
    for (let run = 0; run < 10; run++) await loadGame(sql, id);
    const [{ kept }] = await sql.query<any>(
      "SELECT generic_plans AS kept FROM pg_prepared_statements WHERE name = 'load-game'",
    );
    expect(kept).toBeGreaterThan(0);
    const plan = JSON.stringify(await sql.query(`EXPLAIN EXECUTE "load-game"('${id}')`));
    expect(plan).toContain('events_pkey');
    expect(plan).not.toContain('Seq Scan');
  });
});
