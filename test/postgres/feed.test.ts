import { SECOND } from '../../src/platform/primitives/duration';
import { FEED, FEED_STREAM, wholeFeed } from '../support/feed';
import { type Client, useServer } from '../support/server';
import { useStreams } from '../support/stream';
import { Table } from '../support/table';
import { until } from '../support/until';

const server = useServer();
const open = useStreams();

const pair = async () => [await server.signUp(), await server.signUp()];
const read = async (player: Client, query = '') =>
  (await player.get(`${FEED}?${query}`).expect(200)).body;
const challenge = async (from: Client, to: Client) =>
  (await from.post('/v1/games', { ruleset: 'battleship', opponent: to.name }).expect(201)).body;

describe('with two nodes', () => {
  const other = server.useAnotherNode();

  test('readers miss nothing and see nothing twice while commits race', async () => {
    const anna = await server.signUp();
    const games = [];
    for (let i = 0; i < 8; i++) {
      games.push(await Table.known(server, {}, [anna, await server.signUp()]));
    }
    const start = (await read(anna, 'after=now')).next;
    const nodes = [server, other];
    const cells = [...'ABCDEFGHIJ'].map((column) => `${column}10`);
    const total = games.length * (cells.length * 3 + 1);

    const play = async ({ table, shooter, waiter }, game: number) => {
      const post = (seat, turn, action, body?) =>
        table.players[seat].at(nodes[(game + turn) % 2]).post(`${table.path}/${action}`, body);
      for (const [turn, cell] of cells.entries()) {
        await Promise.all([
          post(shooter, turn, 'moves', { type: 'shot', cell }).expect(201),
          post(1, turn + 1, 'messages', { text: cell }).expect(201),
        ]);
        await post(waiter, turn + 1, 'moves', { type: 'shot', cell }).expect(201);
      }
      await post(1, 0, 'resign').expect(200);
    };
    const hop = async (take: (reader: Client, after: string) => Promise<any[]>) => {
      const seen = [];
      for (let turn = 0; seen.length < total; turn++) {
        seen.push(...(await take(anna.at(nodes[turn % 2]), seen.at(-1)?.cursor ?? start)));
      }
      return seen;
    };
    const steady = await open(anna.at(other), `${FEED_STREAM}?after=${start}`);
    const readers = await Promise.all([
      steady.received(total),
      hop(async (reader, after) => (await read(reader, `after=${after}&wait=PT60S`)).items),
      hop(async (reader, after) => {
        const stream = await open(reader, FEED_STREAM, { 'Last-Event-ID': after });
        return stream.received(1).finally(() => stream.close());
      }),
      ...games.map(play),
    ]);

    const feed = await wholeFeed(anna, start);
    expect(feed).toHaveLength(total);
    expect(readers.slice(0, 3)).toEqual([feed, feed, feed]);
    for (const { table } of games) {
      const moves = feed.filter((item) => item.gameId === table.id && item.type !== 'message');
      expect(moves.map((item) => item.ply)).toEqual([...Array(20).keys(), 19].map((n) => n + 1));
    }
  });

  test('a spectator hears of a move on the other node, and a stream of a revocation', async () => {
    const { table, shooter } = await Table.known(server);
    const player = table.players[shooter];
    const { version } = await table.view();
    const path = `${table.path}/events/stream?after=${version}`;
    const spectator = await open(server.anonymous.at(other), path);
    await table.shoot(shooter, 'A1').expect(201);
    expect(await spectator.received(1)).toMatchObject([{ type: 'shot-fired' }]);

    const stream = await open(player.at(other), FEED_STREAM);
    const [token] = (await player.get('/v1/me/tokens')).body.items;
    await player.delete(`/v1/me/tokens/${token.id}`).expect(204);
    expect(await stream.closed).toBe(true);
  });

  test('a node that loses its LISTEN connection polls, then listens again', async () => {
    const LISTENERS = `pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'`;
    const [anna, boris] = await pair();
    const stream = await open(boris.at(other), FEED_STREAM);
    const ended = await server.database.query(
      `SELECT pg_terminate_backend(pid, 5000) FROM ${LISTENERS}`,
    );
    expect(ended).toHaveLength(2);

    const unheard = await challenge(anna, boris);
    await other.pass(2 * SECOND);
    await stream.received(1);

    const listening = () => server.database.query(`SELECT FROM ${LISTENERS} AND state = 'idle'`);
    await until(async () => (await listening()).length === 2);
    // Time stands still, so only a notification can bring this one.
    const heard = await challenge(anna, boris);
    expect(await stream.received(2)).toMatchObject([{ gameId: unheard.id }, { gameId: heard.id }]);
  });
});
