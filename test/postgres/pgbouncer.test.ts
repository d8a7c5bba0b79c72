import { SECOND } from '../../src/platform/primitives/duration';
import { createTestDatabase } from '../support/database';
import { waiting } from '../support/feed';
import { startPgBouncer } from '../support/pgbouncer';
import { TestServer } from '../support/server';
import { Table } from '../support/table';

let database, bouncer;
let nodes: TestServer[] = [];

beforeAll(async () => {
  database = await createTestDatabase();
  const direct = database.env.DATABASE_URL;
  bouncer = await startPgBouncer(direct);
  const pooled = { ...database, env: { DATABASE_URL: bouncer.reroute(direct) } };
  const first = new TestServer({ DATABASE_LISTEN_URL: direct });
  const second = new TestServer({}, first.runtime);
  nodes = await Promise.all([first.start(pooled), second.start(pooled)]);
});

afterAll(async () => {
  await Promise.all(nodes.map((node) => node.close()));
  bouncer.stop();
  await database.drop();
});

describe('two nodes that started at once behind PgBouncer in transaction mode', () => {
  const pair = async () => [await nodes[0].signUp(), (await nodes[0].signUp()).at(nodes[1])];

  it('play whole rated games side by side', async () => {
    const players = await pair();
    const games = await Promise.all(
      [1, 2, 3].map(async () =>
        (await Table.start(nodes[0], { ruleset: 'battleship', rated: true }, players)).play(),
      ),
    );
    expect(games.map((game) => game.result.reason)).toEqual(Array(3).fill('fleet-sunk'));
    const { body } = await players[1].get(`/v1/players/${players[0].name}/stats`).expect(200);
    expect(body.games).toBe(3);
    await nodes[1].pass(SECOND);
    expect(nodes.flatMap((node) => node.logLines).join()).not.toContain('"level":"error"');
  });

  it("leave the planner of the pooler's connections free to scan", async () => {
    for (let turn = 0; turn < 3; turn++) {
      expect(await nodes[0].database.query('SHOW enable_seqscan')).toEqual([
        { enable_seqscan: 'on' },
      ]);
    }
  });

  it('wake a reader at once on the node that has DATABASE_LISTEN_URL', async () => {
    const [reader, writer] = await pair();
    const page = reader.get('/v1/me/feed?wait=PT60S').then((reply) => reply.body.items);
    await waiting(nodes[0], reader.id);
    await writer.post('/v1/games', { ruleset: 'ladya', opponent: reader.name }).expect(201);
    expect(await page).toMatchObject([{ type: 'challenged' }]);
  });

  it('both refuse a revoked token within 2 seconds', async () => {
    const player = await nodes[0].signUp();
    await player.at(nodes[1]).get('/v1/me').expect(200);
    const [{ id }] = (await player.get('/v1/me/tokens')).body.items;
    await player.delete(`/v1/me/tokens/${id}`).expect(204);
    await player.get('/v1/me').expect(401);
    await nodes[1].drift(SECOND);
    await player.at(nodes[1]).get('/v1/me').expect(401);
  });
});
