import { checkReply } from './contract';
import { bearer } from './http';
import type { Client, TestServer } from './server';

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

/** Fails the nth read of games from now on: at once, or after a stall. The caller restores mocks. */
export function failLoad({ database }: TestServer, nth: number, stall = Promise.resolve()) {
  const query = database.query.bind(database);
  jest.spyOn(database, 'query').mockImplementation(async (statement: any, values) => {
    if (statement.name !== 'load-games' || --nth !== 0) return query(statement, values);
    await stall;
    throw new Error('The disk is gone');
  });
}
