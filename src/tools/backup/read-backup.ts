import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { BATCH, type Counts, FORMAT, FORMAT_1_MIGRATION, HEADER } from './format';
import { BackupRefusal, damaged, inWords, tooNew } from './refusal';

/** Far above any row, so that a foreign file cannot fill the memory. */
const LONGEST_LINE = 2 ** 24;

export interface Batch {
  readonly table: string;
  readonly rows: object[];
}

type Line = Partial<Record<string, unknown>>;

const foreign = (): BackupRefusal => new BackupRefusal('the file is not a Flotilla backup');
const cutShort = (): BackupRefusal => new BackupRefusal('the file is cut short');

export interface Backup {
  /** The last migration of the schema that its rows have. */
  readonly migration: string;
  /** Trust the rows only once this has ended: the counts and the checksum come last. */
  batches(tables: readonly string[]): AsyncGenerator<Batch>;
}

/** Opens a backup for as long as `use` takes. */
export async function readBackup<T>(path: string, use: (backup: Backup) => Promise<T>): Promise<T> {
  const lines = linesOf(path);
  try {
    const first = await lines.next();
    if (first.done) throw cutShort();
    const migration = migrationIn(parse(first.value));
    return await use({ migration, batches: (tables) => batchesOf(lines, tables) });
  } finally {
    await lines.return(undefined);
  }
}

function migrationIn({ flotilla, format, migration }: Line): string {
  if (flotilla !== HEADER.flotilla) throw foreign();
  if (format === 1) return FORMAT_1_MIGRATION;
  if (format === FORMAT && typeof migration === 'string') return migration;
  throw typeof format === 'number' && format > FORMAT
    ? tooNew(`format ${format}`)
    : damaged('its header names no known format');
}

async function* batchesOf(
  lines: AsyncIterable<string>,
  tables: readonly string[],
): AsyncGenerator<Batch> {
  const counts: Counts = {};
  let batch: Batch | undefined;
  let trailer: Line | undefined;
  let number = 1;
  for await (const text of lines) {
    const line = parse(text);
    number++;
    if (trailer !== undefined) throw damaged(`line ${number} follows the end`);
    if (isObject(line.counts)) {
      trailer = line.counts;
      continue;
    }
    const table = tables.find((name) => name === line.table);
    if (!table || !isObject(line.row)) throw damaged(`line ${number} is not a row`);
    if (batch?.table !== table || batch.rows.length === BATCH) {
      if (batch) yield batch;
      batch = { table, rows: [] };
    }
    batch.rows.push(line.row);
    counts[table] = (counts[table] ?? 0) + 1;
  }
  if (trailer === undefined) throw cutShort();
  if (
    Object.keys({ ...trailer, ...counts }).some((name) => trailer[name] !== (counts[name] ?? 0))
  ) {
    throw damaged('its rows do not match its counts');
  }
  if (batch) yield batch;
}

const isObject = (value: unknown): value is Line => typeof value === 'object' && value !== null;

function parse(text: string): Line {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

async function* linesOf(path: string): AsyncGenerator<string> {
  // The pipeline passes a failure on to its last stream, whose reading then throws it.
  const unzipped = pipeline(createReadStream(path), createGunzip(), () => {}).setEncoding('utf8');
  let rest = '';
  try {
    for await (const chunk of unzipped as AsyncIterable<string>) {
      const lines = chunk.split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? '';
      yield* lines;
      if (rest.length > LONGEST_LINE) throw foreign();
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'Z_BUF_ERROR') throw cutShort();
    if (code !== 'Z_DATA_ERROR') throw inWords(error);
    throw message === 'incorrect header check' ? foreign() : damaged(message);
  }
  if (rest !== '') yield rest;
}
