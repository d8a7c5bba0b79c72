import { Client as Connection } from 'pg';
import { createOnServer } from '../support/database';
import { FEED_STREAM } from '../support/feed';
import { ServerProcess } from '../support/process';
import { Client, PASSWORD, signUpAt } from '../support/server';
import { Stream } from '../support/stream';
import { until } from '../support/until';
import { Postgres } from './postgres';

const postgres = new Postgres();
const PLACE = { type: 'place-fleet', random: true };
let players: Client[];
let server: ServerProcess, databaseUrl: string;

beforeAll(async () => {
  await postgres.create();
  const { env } = await createOnServer(postgres.url);
  databaseUrl = env.DATABASE_URL;
  server = new ServerProcess({ ...env, RATE_LIMITS: 'off' });
  await server.listening();
  players = [await signUpAt(server, 'anna'), await signUpAt(server, 'борис')];
});
afterAll(async () => {
  await server?.stop('SIGKILL');
  await postgres.remove();
});

async function startGame() {
  const { body } = await players[0].post('/v1/games', { ruleset: 'battleship' }).expect(201);
  await players[1].post(`/v1/games/${body.id}/join`).expect(200);
  return `/v1/games/${body.id}`;
}

it('answers 503 at once while the database is away, and recovers by itself', async () => {
  const path = await startGame();
  const anonymous = new Client(server);
  const move = () => players[0].post(`${path}/moves`, PLACE, { 'Idempotency-Key': 'fleet' });
  await postgres.crash();
  try {
    for (const call of [
      move,
      () => players[0].get(path),
      () => players[0].get('/v1/me/feed?wait=PT30S'),
      () => players[0].post('/v1/games', { ruleset: 'ladya' }),
      () => anonymous.get('/v1/games'),
      () => anonymous.post('/v1/tokens', { name: 'anna', password: PASSWORD }),
      () => anonymous.get('/ready'),
    ]) {
      // Sooner than any of the server's own timeouts could end the wait.
      const { body } = await call().timeout(4_000).expect(503).expect('Retry-After', /^\d+$/);
      expect(body.code).toBe('unavailable');
    }
    await anonymous.get('/health').expect(200);
    await until(async () => server.stdout.includes('Due work failed'));
  } finally {
    await postgres.start();
  }
  await until(async () => (await anonymous.get('/ready')).ok);
  await move().expect(201);
  // Whether the clocks were given time back depends on how long PostgreSQL took to start.
  const { items } = (await players[0].get(`${path}/events`).expect(200)).body;
  const types = items.map(({ type }) => type).filter((type) => type !== 'clock-adjusted');
  expect(types.slice(2)).toEqual(['fleet-placed']);
  await until(async () => server.stdout.includes('Due work has resumed'));
});

it('on SIGTERM closes its streams, finishes a move in flight and exits with 0', async () => {
  const path = await startGame();
  const streams = [
    await Stream.open(players[1], FEED_STREAM),
    await Stream.open(new Client(server), `${path}/events/stream`),
  ];
  const holder = new Connection(databaseUrl);
  await holder.connect();
  try {
    await holder.query('BEGIN; SELECT FROM live_games FOR UPDATE');
    const move = Promise.resolve(players[0].post(`${path}/moves`, PLACE));
    const blocked = 'SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))';
    await until(async () => (await holder.query(blocked)).rowCount);

    const exited = server.stop('SIGTERM');
    expect(await Promise.all(streams.map((stream) => stream.closed))).toEqual([true, true]);
    await holder.query('COMMIT');

    const { status, body } = await move;
    expect([status, await exited]).toEqual([201, 0]);
    const { rows } = await holder.query('SELECT type FROM events WHERE game_id = $1 AND seq = 3', [
      body.game.id,
    ]);
    expect(rows).toEqual([{ type: 'fleet-placed' }]);
  } finally {
    await holder.end();
  }
});
