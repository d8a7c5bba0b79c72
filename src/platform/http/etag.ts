import { hash } from 'node:crypto';
import type { FastifyReply } from 'fastify';

/** The body as JSON, tagged by its own bytes; or nothing and a 304 if the caller has it already. */
export function withEtag(reply: FastifyReply, body: object): string | undefined {
  const json = JSON.stringify(body);
  const etag = `"${hash('sha256', json, 'base64url').slice(0, 27)}"`;
  reply.headers({ etag, vary: 'Authorization', 'cache-control': 'private, no-cache' });

  const held = reply.request.headers['if-none-match']?.split(',') ?? [];
  if (held.some((tag) => [etag, `W/${etag}`, '*'].includes(tag.trim()))) {
    reply.status(304);
    return undefined;
  }
  reply.type('application/json');
  return json;
}
