import { spawnSync } from 'node:child_process';
import { createServer } from 'node:net';
import { createEmbedded, createTestDatabase, type TestDatabase } from '../support/database';
import { listenOnLoopback } from '../support/loopback';
import { ServerProcess } from '../support/process';
import { Client, PASSWORD, signUpAt } from '../support/server';
import { cellsOf, FLEET } from '../support/table';
import { until } from '../support/until';

const processes: ServerProcess[] = [];
const databases: TestDatabase[] = [];

afterEach(async () => {
  for (const started of processes.splice(0)) await started.stop('SIGKILL');
  for (const database of databases.splice(0)) await database.drop();
});

function run(env: Record<string, string>) {
  processes.push(new ServerProcess(env));
  return processes.at(-1);
}

async function settingsOf(creating: Promise<TestDatabase>) {
  databases.push(await creating);
  return databases.at(-1).env;
}

/** The one line with which the server refuses to start. */
async function refusal(env: Record<string, string>) {
  const failed = run(env);
  expect(await failed.exited).toBe(1);
  expect(failed.stdout).toBe('');
  expect(failed.stderr).toMatch(/^.+\n$/);
  return failed.stderr;
}

it('loses no acknowledged move to kill -9, and the game goes on to a win', async () => {
  const env = await settingsOf(createTestDatabase());
  const first = await run(env).listening();
  const node = { url: first.url };
  const players = [await signUpAt(node, 'anna'), await signUpAt(node, 'борис')];
  const path = `/v1/games/${(await players[0].post('/v1/games', { ruleset: 'battleship' })).body.id}`;
  await players[1].post(`${path}/join`).expect(200);
  for (const player of players) {
    await player.post(`${path}/moves`, { type: 'place-fleet', grid: FLEET }).expect(201);
  }
  const [seat] = (await players[0].get(path)).body.toMove;
  const shoot = (cell) =>
    players[seat].post(`${path}/moves`, { type: 'shot', cell }, { 'Idempotency-Key': cell });

  // The server dies on its fifth reply, with the other shots anywhere on their way.
  const decks = cellsOf(FLEET);
  const acknowledged = new Map();
  await Promise.allSettled(
    decks.slice(1).map(async (cell) => {
      acknowledged.set(cell, (await shoot(cell).expect(201)).body);
      if (acknowledged.size === 5) await first.stop('SIGKILL');
    }),
  );
  expect(await first.exited).toBeNull();

  const second = await run(env).listening();
  node.url = second.url;
  const { items } = (await players[seat].get(`${path}/events`).expect(200)).body;
  for (const { events } of acknowledged.values()) expect(items).toContainEqual(events[0]);
  for (const cell of decks.toReversed()) {
    const { body } = await shoot(cell).expect(201);
    if (acknowledged.has(cell)) expect(body).toEqual(acknowledged.get(cell));
  }
  const { body } = await players[seat].get(path);
  expect(body).toMatchObject({ ply: 20, result: { winner: seat, reason: 'fleet-sunk' } });
  expect(await second.stop('SIGTERM')).toBe(0);
});

it('prints a link that makes the first moderator, until there is one', async () => {
  const env = { ...(await settingsOf(createTestDatabase())), REGISTRATION: 'invite' };
  const first = await run(env).listening();
  await until(() => /first-moderator.*\n/.test(first.stdout));
  const [, base, invitation] = /open (\S+)\/#\/first-moderator\?code=(\w+)/.exec(first.stdout);
  const { body } = await new Client({ url: base })
    .post('/v1/players', { name: 'vera', password: PASSWORD, invitation })
    .expect(201);
  expect(body.player.role).toBe('moderator');
  await first.stop('SIGTERM');

  const second = await run(env).listening();
  expect(await second.stop('SIGTERM')).toBe(0);
  expect(second.stdout).not.toContain('first moderator');
});

describe('one line says why it will not start', () => {
  it('on a folder that another server is using', async () => {
    const env = await settingsOf(createEmbedded());
    const first = await run(env).listening();
    expect(await refusal(env)).toContain(`DATA_DIR ${env.DATA_DIR} is in use`);
    await new Client(first).get('/ready').expect(200);
  });

  it('with a bad setting', async () => {
    expect(await refusal({ PORT: 'eighty' })).toMatch(/^PORT must be .* not "eighty"/);
  });

  it('on a busy port', async () => {
    const env = await settingsOf(createTestDatabase());
    const squatter = createServer();
    const port = await listenOnLoopback(squatter);
    const line = await refusal({ ...env, PORT: String(port) }).finally(() => squatter.close());
    expect(line).toContain(`Port ${port} on 127.0.0.1 is in use`);
  });
});

it('waits for its database, says so once and without the password, and obeys SIGTERM', async () => {
  let attempts = 0;
  const absent = createServer((socket) => (attempts++, socket.destroy()));
  const port = await listenOnLoopback(absent);
  const waiting = run({
    DATABASE_URL: `postgres://anna:hunter2@127.0.0.1:${port}/games?sslmode=disable`,
  });
  await until(() => attempts >= 3).finally(() => absent.close());
  expect(await waiting.stop('SIGTERM')).toBe(0);
  expect(
    waiting.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg),
  ).toEqual([
    expect.stringMatching(
      `^Cannot reach the database "games" at 127.0.0.1:${port}: .* Waiting for it.$`,
    ),
    'Flotilla has stopped',
  ]);
  expect(waiting.stdout + waiting.stderr).not.toContain('hunter2');
});

it.each([
  ['20.18.3', false],
  ['20.19.0', true],
  ['21.7.3', false],
  ['22.11.0', false],
  ['22.12.0', true],
  ['24.0.0', true],
])('on Node %s, the first start goes ahead: %s', (version, works) => {
  const pose = `Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
  const script = `${pose}; require(${JSON.stringify(require.resolve('../../scripts/ensure.js'))})`;
  const { status, stderr } = spawnSync(process.execPath, ['-e', script], { encoding: 'utf8' });
  const line = `Flotilla needs Node 20.19, or 22.12 or later. This is ${version}.\n`;
  expect([status, stderr]).toEqual(works ? [0, ''] : [1, line]);
});
