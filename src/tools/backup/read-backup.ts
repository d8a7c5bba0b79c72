import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { isObject } from '../../rulesets/kit/rules/published';
import { decode, Unreadable } from '../verify/decode';
import { ObjectSplitter, type ObjectText } from '../verify/object-splitter';
import { Checksum } from './checksum';
import { BATCH, type Counts, FORMAT, FORMAT_1_MIGRATION, HEADER } from './format';
import { BackupRefusal, damaged, inWords, tooNew } from './refusal';
import { unpack } from './unpack';

/** A file's path, or a stream. */
export type Source = string | Readable;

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
export async function readBackup<T>(
  source: Source,
  use: (backup: Backup) => Promise<T>,
): Promise<T> {
  const input = typeof source === 'string' ? createReadStream(source) : source;
  let gzipped = false;
  const objects = objectsIn(unpack(input, () => (gzipped = true)));
  try {
    const first = await objects.next();
    if (first.done) throw cutShort();
    const migration = migrationIn(parse(first.value.json));
    const checksum = gzipped ? undefined : new Checksum();
    return await use({ migration, batches: (tables) => batchesOf(objects, tables, checksum) });
  } finally {
    // First, or a pipe that has fallen silent would be waited for.
    input.destroy();
    await objects.return(undefined);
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
  objects: AsyncIterable<ObjectText>,
  tables: readonly string[],
  checksum?: Checksum,
): AsyncGenerator<Batch> {
  const counts: Counts = {};
  let batch: Batch | undefined;
  let trailer: Line | undefined;
  let sha256: unknown;
  for await (const { json, line: number } of objects) {
    const line = parse(json);
    if (trailer !== undefined) throw damaged(`line ${number} follows the end`);
    if (isObject(line.counts)) {
      ({ counts: trailer, sha256 } = line);
      continue;
    }
    const table = tables.find((name) => name === line.table);
    if (!table || !isObject(line.row)) throw damaged(`line ${number} is not a row`);
    if (batch?.table !== table || batch.rows.length === BATCH) {
      if (batch) yield batch;
      batch = { table, rows: [] };
    }
    batch.rows.push(line.row);
    checksum?.add(line.row);
    counts[table] = (counts[table] ?? 0) + 1;
  }
  if (trailer === undefined) throw cutShort();
  if (
    Object.keys({ ...trailer, ...counts }).some((name) => trailer[name] !== (counts[name] ?? 0))
  ) {
    throw damaged('its rows do not match its counts');
  }
  if (checksum && sha256 !== undefined && sha256 !== checksum.digest()) {
    throw damaged('a value in its rows has changed since it was written');
  }
  if (batch) yield batch;
}

function parse(text: string): Line {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

async function* objectsIn(bytes: AsyncIterable<Buffer>): AsyncGenerator<ObjectText> {
  const splitter = new ObjectSplitter();
  let begun = false;
  try {
    for await (const text of decode(bytes, { fatal: true })) {
      for (const found of splitter.push(text)) {
        begun = true;
        yield found;
      }
    }
  } catch (error) {
    throw explain(error, begun);
  }
  if (splitter.isOpen) throw cutShort();
}

function explain(error: unknown, begun: boolean): unknown {
  if (error instanceof Unreadable) {
    return begun ? damaged(`line ${error.line} is not a row`) : foreign();
  }
  const { code, message } = error as NodeJS.ErrnoException;
  switch (code) {
    case 'Z_BUF_ERROR':
      return cutShort();
    case 'Z_DATA_ERROR':
      return message === 'incorrect header check' ? foreign() : damaged(message);
    case 'ERR_ENCODING_INVALID_ENCODED_DATA':
      return new BackupRefusal('the file is cut short, or is not text in UTF-8 or UTF-16');
    default:
      return inWords(error);
  }
}
