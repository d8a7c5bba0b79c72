// Flotilla's side: OAuth, calls on behalf of a player, and the app's feed.
import { setTimeout as sleep } from 'node:timers/promises';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import createClient from 'openapi-fetch';
import * as oauth from 'openid-client';
import type { components, paths } from './schema.js';
import { type Link, save, state } from './state.js';

export type Schemas = components['schemas'];

export function setting(name: string): string {
  const value = process.env[name]?.trim();
  if (value) return value;
  console.error(`Set ${name}. README.md says where to get it.`);
  process.exit(2);
}

export const baseUrl = setting('FLOTILLA_URL').replace(/\/+$/, '');

export const app = await oauth.discovery(
  new URL(baseUrl),
  setting('FLOTILLA_CLIENT_ID'),
  setting('FLOTILLA_CLIENT_SECRET'),
  undefined,
  {
    algorithm: 'oauth2',
    execute: baseUrl.startsWith('http:') ? [oauth.allowInsecureRequests] : [],
  },
);

/** Repeats the very same request, and so its Idempotency-Key, until it has a definite answer. */
async function persistentFetch(request: Request): Promise<Response> {
  for (;;) {
    let seconds = 1;
    try {
      const reply = await fetch(request.clone(), { signal: AbortSignal.timeout(30_000) });
      const body = await reply.arrayBuffer();
      if (reply.status < 500 && reply.status !== 429) {
        return new Response(body.byteLength > 0 ? body : null, reply);
      }
      seconds = Number(reply.headers.get('retry-after')) || 1;
    } catch (error) {
      console.error(`No reply from ${baseUrl} (${String(error)}). Trying again.`);
    }
    await sleep(seconds * 1000);
  }
}

export const as = ({ token, language }: Pick<Link, 'token' | 'language'>) =>
  createClient<paths>({
    baseUrl,
    headers: { authorization: `Bearer ${token}`, 'accept-language': language },
    fetch: persistentFetch,
  });

export class Refused extends Error {
  constructor(readonly problem: Schemas['Problem']) {
    super(problem.detail);
  }
}

export async function must<T>(call: Promise<{ data?: T; error?: Schemas['Problem'] }>): Promise<T> {
  const { data, error } = await call;
  if (error) throw new Refused(error);
  return data as T;
}

/** One stream carries the news of every linked player. An item counts as read once it is handled. */
export async function followFeed(
  handle: (item: Schemas['FeedItem']) => Promise<void>,
): Promise<never> {
  let token: string | undefined;
  for (; ; await sleep(1000)) {
    try {
      token ??= (await oauth.clientCredentialsGrant(app)).access_token;
      const { data, error } = await as({ token, language: 'en' }).GET('/v1/app/feed/stream', {
        params: { query: { after: state.cursor, include: ['game'] } },
        parseAs: 'stream',
        fetch,
      });
      if (error?.code === 'unauthenticated') token = undefined;
      // With no cursor, the feed starts at the oldest item that it still has.
      if (error?.code === 'cursor-expired') state.cursor = undefined;
      if (!data) throw new Error(error?.detail);

      const text = data.pipeThrough(new TextDecoderStream());
      for await (const event of text.pipeThrough(new EventSourceParserStream())) {
        await handle(JSON.parse(event.data));
        state.cursor = event.id;
        save();
      }
    } catch (error) {
      console.error(`The feed stopped (${String(error)}). Reconnecting.`);
    }
  }
}
