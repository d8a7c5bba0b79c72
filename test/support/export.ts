import { checkReply } from './contract';
import { bearer } from './http';
import type { Client } from './server';

/** The body of an export, with its byte-order mark if it has one. */
export async function download({ node, token }: Client, query: string) {
  const path = `/v1/games/export?${query}`;
  const reply = await fetch(node.url + path, { headers: bearer(token) });
  expect(reply.status).toBe(200);
  const text = Buffer.from(await reply.arrayBuffer()).toString();
  checkReply('get', path, { status: 200, headers: Object.fromEntries(reply.headers), text });
  return text;
}

export const exported = async (caller: Client, query = '') =>
  (await download(caller, query))
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
