// Compares migrations with a schema using the WebAssembly build of Prisma's schema engine and an
// in-memory PGlite, so it needs no download and no server.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { transformFileSync } from '@swc/core';
import pg from 'pg';

const { CHAR, TEXT } = pg.types.builtins;

/** The SQL that takes a database from the migration scripts to the schema: '' if they agree. */
export async function missingSql(scripts, schema) {
  const pglite = await PGlite.create();
  const pool = await poolOver(pglite);
  try {
    return await compare(await startEngine(schema, pool), pglite, scripts, schema);
  } finally {
    await pool.end();
    await pglite.close();
  }
}

async function compare(engine, pglite, scripts, schema) {
  // "public" already exists, and creating it again takes a privilege that hosts withhold.
  const whole = (await diff(engine, { tag: 'empty' }, datamodel(schema))).replace(
    '-- CreateSchema\nCREATE SCHEMA IF NOT EXISTS "public";\n\n',
    '',
  );
  if (scripts.length === 0) return whole;

  // Both sides go through PostgreSQL, which rewrites the conditions of partial indexes its own way.
  const introspect = async (sql) => {
    await pglite.exec('DROP SCHEMA public CASCADE; CREATE SCHEMA public');
    for (const script of sql) await pglite.exec(script);
    const result = await engine.introspect({
      schema: datamodel(schema),
      baseDirectoryPath: '.',
      force: false,
      compositeTypeDepth: 0,
      namespaces: null,
    });
    return datamodel(result.schema.files[0].content);
  };
  return diff(engine, await introspect(scripts), await introspect([whole]));
}

function datamodel(content) {
  return { tag: 'schemaDatamodel', files: [{ path: 'schema.prisma', content }] };
}

async function diff(engine, from, to) {
  const filters = { externalTables: [], externalEnums: [] };
  const result = await engine.diff({ from, to, filters, script: true, exitCode: true });
  return result.exitCode === 0 ? '' : result.stdout;
}

async function startEngine(schema, pool) {
  const entry = import.meta.resolve('@prisma/schema-engine-wasm');
  const wasm = readFileSync(new URL('schema_engine_bg.wasm', entry));
  const { instance } = await WebAssembly.instantiate(wasm, { './schema_engine_bg.js': bindings });
  globalThis.PRISMA_WASM_PANIC_REGISTRY = { set_message: console.error };
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  return bindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', schema]] },
    () => {},
    await adapterOver(pool),
  );
}

async function poolOver(pglite) {
  // The server's own socket, compiled here so that writing a migration needs no build.
  const source = new URL('../src/platform/database/embedded/pglite-socket.ts', import.meta.url);
  const { code } = transformFileSync(fileURLToPath(source), { jsc: { target: 'es2022' } });
  const { PGliteSocket } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const stream = () => new PGliteSocket({ running: async () => pglite });
  return new pg.Pool({ stream, max: 1, user: 'postgres', database: 'postgres', ssl: false });
}

/** Prisma's adapter, taught the "char" type that the engine reads from PostgreSQL's catalogue. */
async function adapterOver(pool) {
  const factory = new PrismaPg(pool);
  const adapter = await factory.connect();
  const queryRaw = adapter.queryRaw.bind(adapter);
  const query = pool.query.bind(pool);
  let charFields = [];
  pool.query = async (...args) => {
    const result = await query(...args);
    charFields = result.fields.map((field) => field.dataTypeID === CHAR);
    for (const field of result.fields) if (field.dataTypeID === CHAR) field.dataTypeID = TEXT;
    return result;
  };
  adapter.queryRaw = async (statement) => {
    const result = await queryRaw(statement);
    const columnTypes = result.columnTypes.map((type, index) =>
      charFields[index] ? ColumnTypeEnum.Character : type,
    );
    return { ...result, columnTypes };
  };
  factory.connect = async () => adapter;
  return bindMigrationAwareSqlAdapterFactory(factory);
}
