import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { checkReply, readDocument, type Reply } from './contract';

/** Every operation of openapi.json, with its `route` written as `GET /v1/games/{id}`. */
export const OPERATIONS = Object.entries<object>(readDocument().paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([verb, operation]) => {
    const method = verb.toUpperCase();
    return { parameters: [], ...operation, method, path, route: `${method} ${path}` };
  }),
);

export interface Call {
  method: string;
  path: string;
  headers: Record<string, string>;
  body?: string;
}

/** Sends a request exactly as written and holds the reply to openapi.json. It hangs up on a stream. */
export async function send(node: { url: string }, { method, path, headers, body }: Call) {
  const bytes = body === undefined ? undefined : Buffer.from(body);
  const content = bytes && { 'Content-Type': 'application/json', 'Content-Length': bytes.length };
  const reply = await new Promise<Reply>((resolve, reject) => {
    request(node.url, { method, path, headers: { ...content, ...headers } }, (response) => {
      const head = { status: response.statusCode!, headers: response.headers };
      if (head.headers['content-type']?.startsWith('text/event-stream')) {
        resolve({ ...head, text: '' });
        response.destroy();
      } else text(response).then((text) => resolve({ ...head, text }), reject);
    })
      .on('error', reject)
      .end(bytes);
  });
  checkReply(method, path, reply);
  return reply;
}
