import createClient from 'openapi-fetch';
import { BASE_PATH } from './base-path';
import type { components, paths } from './generated/schema';
import { learnServerTime } from './server-time';
import { session } from './session';

export type Schemas = components['schemas'];

const RETRY_DELAYS_MS = [500, 1000, 2000, 4000];
const REPLY_TIMEOUT_MS = 15_000;

export class ApiError extends Error {
  constructor(readonly problem: Schemas['Problem']) {
    super(problem.detail);
  }
}

export const api = createClient<paths>({ baseUrl: location.origin + BASE_PATH, fetch: send });

/** The reply's data. Every failure, no reply included, is thrown as an `ApiError`. */
export async function unwrap<T>(
  call: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const reply = await call.catch(() => null);
  if (reply?.response.ok) return reply.data as T;
  throw new ApiError(isProblem(reply?.error) ? reply.error : NO_REPLY);
}

export const hasCode = (error: unknown, code: Schemas['Problem']['code']): boolean =>
  error instanceof ApiError && error.problem.code === code;

/** `crypto.randomUUID` would do, but a page served over plain http does not have it. */
export const randomHex = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');

async function send(request: Request): Promise<Response> {
  const pathname = new URL(request.url).pathname.slice(BASE_PATH.length);
  const token = session.get()?.token;
  if (token && !request.headers.has('Authorization')) {
    request.headers.set('Authorization', `Bearer ${token}`);
  }
  const keyed = request.method === 'POST' && pathname.startsWith('/v1/games');
  const sentAt = Date.now();
  const response = await (keyed ? sendKeyed(request) : fetch(request));
  learnServerTime(response, sentAt);

  // On these two a 401 may mean only a mistyped password.
  const tookPassword = pathname === '/v1/tokens' || pathname === '/v1/me/password';
  if (response.status === 401 && !tookPassword && token && token === session.get()?.token) {
    session.set(null);
  }
  return response;
}

/** The key makes it safe to repeat a request that may or may not have been served. */
async function sendKeyed(request: Request): Promise<Response> {
  request.headers.set('Idempotency-Key', randomHex());
  const attempt = (): Promise<Response> =>
    fetch(request.clone(), { signal: AbortSignal.timeout(REPLY_TIMEOUT_MS) });
  for (const delay of RETRY_DELAYS_MS) {
    const response = await attempt().catch(() => null);
    // A proxy says 502 or 504 when it had no reply.
    if (response && ![502, 503, 504].includes(response.status)) return response;
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
  return attempt();
}

const isProblem = (body: unknown): body is Schemas['Problem'] =>
  typeof body === 'object' && body !== null && 'code' in body && 'detail' in body;

const NO_REPLY: Schemas['Problem'] = {
  type: 'urn:flotilla:problem:unavailable',
  title: 'The server is unavailable',
  status: 503,
  code: 'unavailable',
  detail: 'The server did not answer.',
  errors: [],
  rule: null,
  cells: null,
};
