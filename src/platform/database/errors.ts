import { DatabaseError } from 'pg';

const UNIQUE_VIOLATION = '23505';

const UNAVAILABLE_CODES = new Set([
  // The network, or a Unix socket.
  'EAI_AGAIN',
  'ECONNABORTED',
  'ECONNREFUSED',
  'ECONNRESET',
  'EHOSTDOWN',
  'EHOSTUNREACH',
  'ENETDOWN',
  'ENETUNREACH',
  'ENOTFOUND',
  'EPIPE',
  'ETIMEDOUT',
  // PostgreSQL.
  '25006', // read only, as on a standby during a failover
  '25P03', // idle in a transaction for too long
  '55P03', // lock timeout
  '57014', // statement timeout
  // Prisma's adapter, which puts these in place of the network's codes.
  'ConnectionClosed',
  'DatabaseNotReachable',
  'SocketTimeout',
]);

/** SQLSTATE classes: connection failures, exhausted resources, and shutting down or starting up. */
const UNAVAILABLE_CLASSES = /^(08...|53...|57P..)$/;

/** pg, and Prisma's transactions, give these failures no code of their own. */
const UNAVAILABLE_MESSAGES = [
  /^Connection terminated/,
  /^timeout (expired|exceeded when trying to connect)/,
  /^Query read timeout/,
  /^Client .* is not queryable/,
  /^Cannot use a pool after calling end/,
  /Transaction API error: (Unable to start a transaction|.* expired transaction)/,
];

/** The database is away, shutting down or too slow, so the same request may succeed later. */
export function isUnavailable(error: unknown): boolean {
  return layersOf(error).some((layer) => {
    const { code, message, syscall } = layer;
    // A stopped server takes its Unix socket with it.
    if (code === 'ENOENT') return syscall === 'connect';
    if (codesOf(layer).some((it) => UNAVAILABLE_CODES.has(it) || UNAVAILABLE_CLASSES.test(it))) {
      return true;
    }
    return typeof message === 'string' && UNAVAILABLE_MESSAGES.some((it) => it.test(message));
  });
}

export function isUniqueViolation(error: unknown): boolean {
  return layersOf(error).flatMap(codesOf).includes(UNIQUE_VIOLATION);
}

/** PostgreSQL itself refused the statement, so it certainly changed nothing. */
export const isRolledBack = (error: unknown): boolean =>
  error instanceof DatabaseError && !isUnavailable(error);

/** What went wrong, in the words of the error or, if it has none, of those it wraps. */
export function reasonOf(error: unknown): string {
  const messages = layersOf(error).map((layer) => layer.message);
  return messages.find((it): it is string => typeof it === 'string' && it !== '') ?? String(error);
}

/** The system's or PostgreSQL's code for an error. */
export function codeOf(error: unknown): string | undefined {
  return layersOf(error).flatMap(codesOf)[0];
}

type Layer = Partial<Record<string, unknown>>;

/** An error and all that it wraps. Prisma keeps the driver's error under `meta`. */
function layersOf(error: unknown, depth = 0): Layer[] {
  if (typeof error !== 'object' || error === null || depth > 5) return [];
  const layer = error as Layer;
  const wrapped = [layer.cause, layer.meta, layer.driverAdapterError, layer.errors].flat();
  return [layer, ...wrapped.flatMap((inner) => layersOf(inner, depth + 1))];
}

function codesOf(layer: Layer): string[] {
  return [layer.code, layer.originalCode, layer.kind].filter((code) => typeof code === 'string');
}
