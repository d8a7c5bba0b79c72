import { Pool, type PoolConfig, TypeOverrides, types } from 'pg';

/** A database that pools of connections can be opened to. */
export interface Backend {
  /** Names it in messages. Never holds a password. */
  readonly description: string;
  readonly poolConfig: PoolConfig;
  close(): Promise<void>;
}

const SESSION_SETTINGS = [
  // Prisma's adapter sends and reads instants without their offset, and pg parses ISO dates only.
  // PgBouncer tracks both settings for each client, so they hold in transaction mode too.
  "SET TimeZone = 'UTC'",
  "SET DateStyle = 'ISO'",
  // Compiling a query just in time takes longer than any of ours takes to run.
  'SET jit = off',
];

// A statement prepared while a table was small would go on scanning it as it grows.
const NO_SCANS = 'SET enable_seqscan = off';

const INT8_ARRAY = 1016;

export function createPool(
  config: PoolConfig,
  onError: (error: Error) => void,
  disableSeqScan = false,
): Pool {
  const settings = [...SESSION_SETTINGS, ...(disableSeqScan ? [NO_SCANS] : [])].join('; ');
  const pool = new Pool({
    ...config,
    types: int8AsNumber(),
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg awaits it, despite its type
    onConnect: (client) => {
      // The pool listens to idle clients only, and an error that nobody hears would crash Node.
      // Whoever has the client checked out learns of the error from their query.
      client.on('error', () => undefined);
      return client.query(settings);
    },
  });
  pool.on('error', (error) => onError(error));
  return pool;
}

/** A pooler greets its clients with a process id of its own making. */
export async function isBehindPooler(pool: Pool): Promise<boolean> {
  const client = await pool.connect();
  try {
    const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
    return 'processID' in client && client.processID !== rows[0].pid;
  } finally {
    client.release();
  }
}

function int8AsNumber(): TypeOverrides {
  const overrides = new TypeOverrides();
  const parseList = overrides.getTypeParser(INT8_ARRAY) as unknown as (
    text: string,
  ) => (string | null)[];
  overrides.setTypeParser(types.builtins.INT8, parseInt8);
  overrides.setTypeParser(INT8_ARRAY, (text) =>
    parseList(text).map((item) => (item === null ? null : parseInt8(item))),
  );
  return overrides;
}

function parseInt8(text: string): number {
  const value = Number(text);
  if (!Number.isSafeInteger(value)) throw new RangeError(`${text} does not fit a number exactly.`);
  return value;
}
