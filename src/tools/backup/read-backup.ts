import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { BATCH, FORMAT, HEADER, noRows, type Table, TABLES } from './format';
import { BackupRefusal, damaged, inWords } from './refusal';

/** Far above any row, so that a foreign file cannot fill the memory. */
const LONGEST_LINE = 2 ** 24;

export interface Batch {
  readonly table: Table;
  readonly rows: object[];
}

type Line = Partial<Record<string, unknown>>;

const foreign = (): BackupRefusal => new BackupRefusal('the file is not a Flotilla backup');
const cutShort = (): BackupRefusal => new BackupRefusal('the file is cut short');

/** A backup's rows. Trust them only once this has ended: the counts and the checksum come last. */
export async function* readBackup(path: string): AsyncGenerator<Batch> {
  const counts = noRows();
  let batch: Batch | undefined;
  let trailer: string | undefined;
  let number = 0;
  for await (const text of linesOf(path)) {
    const line = parse(text);
    if (++number === 1) {
      checkHeader(line);
    } else if (trailer !== undefined) {
      throw damaged(`line ${number} follows the end`);
    } else if (line.counts !== undefined) {
      trailer = JSON.stringify(line.counts);
    } else {
      const table = TABLES.find((name) => name === line.table);
      if (!table || !isObject(line.row)) throw damaged(`line ${number} is not a row`);
      if (batch?.table !== table || batch.rows.length === BATCH) {
        if (batch) yield batch;
        batch = { table, rows: [] };
      }
      batch.rows.push(line.row);
      counts[table]++;
    }
  }
  if (trailer === undefined) throw cutShort();
  if (trailer !== JSON.stringify(counts)) throw damaged('its rows do not match its counts');
  if (batch) yield batch;
}

function checkHeader({ flotilla, format }: Line): void {
  if (flotilla !== HEADER.flotilla) throw foreign();
  if (typeof format === 'number' && format > FORMAT) {
    throw new BackupRefusal(
      `the file has format ${format}, which needs a newer release of Flotilla`,
    );
  }
  if (format !== FORMAT) throw damaged('its header names no known format');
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
