import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { Problem } from './problem';

declare module 'fastify' {
  interface FastifyContextConfig {
    ignoresBody?: boolean;
    /** Whether the handler is given the body's bytes, to read for itself. */
    rawBody?: boolean;
  }
}

const JSON_TYPE = /^application\/json\s*(;|$)/i;
/** Some clients put a character set in that header by mistake, and that does no harm. */
const COMPRESSED = /gzip|deflate|compress|zstd|\bbr\b/i;
/** It drops a byte-order mark, as Windows tools write one. */
const UTF8 = new TextDecoder('utf-8', { fatal: true });

/**
 * Takes reading bodies over from Fastify, whose parser binds an `AsyncResource` to each request. That
 * keeps whole requests alive past the quick collections, and made a move cost a fifth more.
 */
export function readJsonBodies(fastify: FastifyInstance, limit: number): void {
  for (const method of fastify.supportedMethods) {
    fastify.addHttpMethod(method, { hasBody: false, overrideExisting: true });
  }
  const closing = new WeakSet<Socket>();
  // For every request, so that none can make a node take in more than the limit.
  fastify.addHook('onRequest', async (request, reply) => {
    const { raw } = request;
    const bytes = declaresBody(raw) ? await receive(raw, limit) : undefined;
    // A request pipelined behind a refused body could never be answered, so it is not served.
    if (closing.has(raw.socket)) return void reply.hijack();
    if (bytes === null) {
      closing.add(raw.socket);
      reply.header('connection', 'close');
      throw new Problem('too-large', 'The body is larger than this server accepts.');
    }
    request.body = bytes;
  });
  fastify.addHook('preValidation', (request, _reply, done) => {
    const { rawBody, ignoresBody } = request.routeOptions.config;
    if (rawBody) return done();
    const { is404, method, body, headers } = request;
    const isIgnored = is404 || method === 'GET' || method === 'HEAD' || ignoresBody;
    request.body = isIgnored ? undefined : parse(body as Buffer | undefined, headers);
    done();
  });
}

const declaresBody = ({ headers }: IncomingMessage): boolean =>
  'content-length' in headers || 'transfer-encoding' in headers;

/** The whole body, or `null` as soon as it is known to be over the limit. */
function receive(request: IncomingMessage, limit: number): Promise<Buffer | null> | Buffer | null {
  const declared = Number(request.headers['content-length']);
  if (declared > limit) return null;
  // A small body has come with its headers.
  if (request.complete && declared > 0 && declared === request.readableLength)
    return request.read() as Buffer;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    request
      .on('data', (chunk: Buffer) => {
        length += chunk.length;
        if (length > limit) resolve(null);
        else chunks.push(chunk);
      })
      .on('end', () => resolve(Buffer.concat(chunks)))
      .on('error', () => reject(new Problem('invalid-request', 'The body was cut short.')));
  });
}

/** An empty body is no body, whatever its label: many clients call it a form, or text. */
function parse(bytes: Buffer | undefined, headers: IncomingHttpHeaders): unknown {
  if (!bytes?.length) return undefined;
  if (COMPRESSED.test(headers['content-encoding'] ?? '')) {
    throw new Problem(
      'unsupported-media-type',
      'Send the body uncompressed, with no "Content-Encoding" header.',
    );
  }
  if (!JSON_TYPE.test(headers['content-type'] ?? '')) {
    throw new Problem(
      'unsupported-media-type',
      'Send the body as JSON, with the header "Content-Type: application/json".',
    );
  }
  let text: string;
  try {
    text = UTF8.decode(bytes);
  } catch {
    throw new Problem('invalid-request', 'The body is not UTF-8. Save or send it as UTF-8.');
  }
  if (text.trim() === '') return undefined;
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the body, which may hold a password.
    const where = /at position \d+/.exec(String(error))?.[0];
    throw new Problem('invalid-request', `The body is not valid JSON${where ? ` ${where}` : ''}.`);
  }
}
