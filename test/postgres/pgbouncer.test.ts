import { spawn } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SECOND } from '../../src/platform/primitives/duration';
import { createTestDatabase } from '../support/database';
import { waiting } from '../support/feed';
import { freePort } from '../support/loopback';
import { findProgram } from '../support/needs';
import { TestServer } from '../support/server';
import { Table } from '../support/table';

const PGBOUNCER = findProgram('pgbouncer');
const folder = mkdtempSync(join(tmpdir(), 'flotilla-pgbouncer-'));
let database, bouncer;
let nodes: TestServer[] = [];

beforeAll(async () => {
  database = await createTestDatabase();
  const direct = database.env.DATABASE_URL;
  const url = new URL(direct);
  const port = await freePort();
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'users'), `"${url.username}" "${url.password}"\n`);
  const settings = [
    '[databases]',
    `* = host=${url.hostname} port=${url.port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    `auth_file = ${join(folder, 'users')}`,
    'pool_mode = transaction',
    'default_pool_size = 3',
    'server_round_robin = 1',
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  const user = process.getuid?.() === 0 ? ['-u', 'nobody'] : [];
  bouncer = spawn(PGBOUNCER, [...user, join(folder, 'pgbouncer.ini')]);
  await new Promise((up, fail) => {
    bouncer.on('error', fail);
    bouncer.stderr.on('data', (text) => /process up/.test(text) && up(null));
  });

  url.port = String(port);
  const pooled = { ...database, env: { DATABASE_URL: url.href } };
  const first = new TestServer({ DATABASE_LISTEN_URL: direct });
  const second = new TestServer({}, first.runtime);
  nodes = await Promise.all([first.start(pooled), second.start(pooled)]);
});

afterAll(async () => {
  await Promise.all(nodes.map((node) => node.close()));
  bouncer.kill('SIGKILL');
  await database.drop();
  rmSync(folder, { recursive: true });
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
