import { checkReply } from './contract';
import { bearer } from './http';
import type { Client, TestServer } from './server';

export async function downloadBytes({ node, token }: Client, query: string) {
  const path = `/v1/games/export?${query}`;
  const reply = await fetch(node.url + path, { headers: bearer(token) });
  expect(reply.status).toBe(200);
  const bytes = Buffer.from(await reply.arrayBuffer());
  const text = bytes.toString();
  checkReply('get', path, { status: 200, headers: Object.fromEntries(reply.headers), text });
  return bytes;
}

/** The body of an export, with its byte-order mark if it has one. */
export const download = async (caller: Client, query: string) =>
  (await downloadBytes(caller, query)).toString();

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

/** Lengthens a running game's log by events that change nothing. */
export const padLog = (server: TestServer, gameId: string, count: number) =>
  server.database.query(
    `WITH revised AS (UPDATE live_games SET revision = revision + 1 WHERE game_id = $1)
     INSERT INTO events (game_id, seq, at, type, seat, data)
     SELECT game_id, seq + more, at, 'draw-declined', 0, '{}' FROM generate_series(1, $2::int) more,
       (SELECT * FROM events WHERE game_id = $1 ORDER BY seq DESC LIMIT 1) last`,
    [gameId, count],
  );
