import type { IncomingMessage } from 'node:http';
import type { FastifyInstance } from 'fastify';
import { Problem } from '../problem';

const JSON_TYPE = /^application\/json\s*(;|$)/i;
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
  fastify.addHook('preValidation', async (request, reply) => {
    if (request.is404 || request.method === 'GET' || request.method === 'HEAD') return;
    const bytes = await receive(request.raw, limit);
    if (bytes === null) {
      // The rest of the body may still be on its way.
      reply.header('connection', 'close');
      throw new Problem('too-large', 'The body is larger than this server accepts.');
    }
    request.body = parse(bytes, request.headers['content-type']);
  });
}

/** The whole body, or `null` as soon as it is known to be over the limit. */
function receive(request: IncomingMessage, limit: number): Promise<Buffer | null> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers['content-length']) > limit) return resolve(null);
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
function parse(bytes: Buffer, contentType = ''): unknown {
  if (bytes.length === 0) return undefined;
  if (!JSON_TYPE.test(contentType)) {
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
