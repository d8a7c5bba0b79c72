// Runs each argument as SQL in DuckDB, and prints the rows of all as JSON.
import { DuckDBInstance } from '@duckdb/node-api';

const connection = await (await DuckDBInstance.create()).connect();
await connection.run("SET TimeZone = 'UTC'");
const results = [];
for (const sql of process.argv.slice(2)) {
  results.push((await connection.runAndReadAll(sql)).getRowObjectsJS());
}
console.log(
  JSON.stringify(results, (_, value) => (typeof value === 'bigint' ? Number(value) : value)),
);
