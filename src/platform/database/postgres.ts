import { Client } from 'pg';
import { StartupError } from '../config/startup-error';
import type { Backend } from './pool';

const CONNECT_TIMEOUT_MS = 5_000;
/** Kept by the client, so it also ends the wait for a server that vanished without a word. */
const QUERY_TIMEOUT_MS = 15_000;

/** A PostgreSQL server. Nothing connects until a pool is used. */
export function postgresAt(url: string, poolSize: number): Backend {
  return {
    description: describe(url),
    poolConfig: {
      connectionString: url,
      max: poolSize,
      fallback_application_name: 'flotilla',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: QUERY_TIMEOUT_MS,
      idleTimeoutMillis: 60_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    },
    close: () => Promise.resolve(),
  };
}

function describe(url: string): string {
  const malformed = new StartupError(
    'DATABASE_URL must look like postgresql://user:password@host:5432/database, ' +
      'with any / ? # @ in the password percent-encoded.',
  );
  // An unescaped password can end the host early, and then parts of it would be printed as names.
  if (!/^postgres(ql)?:\/\//i.test(url) || /^\w+:\/\/[^/?#]*(\/[^?]*|[?#].*)@/.test(url))
    throw malformed;
  try {
    const { database, host, port } = new Client({ connectionString: url });
    return `the database "${database}" at ${host}:${port}`;
  } catch (error) {
    // pg reads the certificate files that the URL names.
    const { path } = error as NodeJS.ErrnoException;
    throw path ? new StartupError(`Cannot read ${path}, named in DATABASE_URL.`) : malformed;
  }
}
