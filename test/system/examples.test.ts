import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createTestDatabase } from '../support/database';
import { freePort, listenOnLoopback } from '../support/loopback';
import { findProgram } from '../support/needs';
import { MAIN, ServerProcess } from '../support/process';
import { signUpAt } from '../support/server';

for (const program of ['bash', 'curl', 'jq', 'python3']) findProgram(program);

const ROOT = join(__dirname, '..', '..');
const run = promisify(execFile);
const folder = mkdtempSync(join(tmpdir(), 'flotilla-examples-'));
const children: ChildProcess[] = [];
let server: ServerProcess;
let database;

beforeAll(async () => {
  database = await createTestDatabase();
  server = await new ServerProcess({
    ...database.env,
    WEBHOOK_ALLOW_PRIVATE: 'true',
    RATE_LIMITS: 'off',
  }).listening();
});

afterAll(async () => {
  for (const child of children) child.kill('SIGKILL');
  await server.stop('SIGTERM');
  await database.drop();
  rmSync(folder, { recursive: true });
});

function start(script: string, env: Record<string, string>) {
  const child = spawn(process.execPath, [join(ROOT, 'examples', script)], { cwd: folder, env });
  children.push(child);
  const program = {
    child,
    stdout: '',
    stderr: '',
    async prints(pattern: RegExp) {
      while (!pattern.test(program.stdout)) await once(child.stdout, 'data');
    },
  };
  child.stdout.on('data', (text) => (program.stdout += text));
  child.stderr.on('data', (text) => (program.stderr += text));
  return program;
}

test("the README's walk-through plays a game to a win", async () => {
  const readme = readFileSync(join(ROOT, 'README.md'), 'utf8');
  const blocks = [...readme.matchAll(/```bash\n(.*?)```/gs)].map(([, block]) => block);
  const script = blocks.join('\n').replace('http://127.0.0.1:3000', server.url);
  const { stdout, stderr } = await run('bash', ['-c', script]);
  expect(stderr).toBe('');
  expect(stdout).toMatch(/"(miss|hit|sunk)"/);
  expect(stdout).toMatch(/Winner: .+ \(fleet sunk\)/);
}, 120_000);

test('the Python script plays a game and downloads a history that verifies', async () => {
  const play = [join(ROOT, 'examples', 'play.py'), server.url, 'ladya'];
  const { stdout } = await run('python3', play, { cwd: folder });
  const { game, events } = JSON.parse(readFileSync(join(folder, 'history.ndjson'), 'utf8'));
  expect(stdout).toContain(`${game.players[game.result.winner].name} won in ${game.ply} plies`);
  expect(events).toHaveLength(game.version);
  await run(process.execPath, [MAIN, 'verify', 'history.ndjson'], { cwd: folder });
});

test('the webhook receiver takes a signed delivery and refuses a forged one', async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const [hooked, rival] = [await signUpAt(server, 'hooked'), await signUpAt(server, 'rival')];
  const { secret } = (await hooked.post('/v1/me/webhooks', { url }).expect(201)).body;
  const receiver = start('webhook-receiver.mjs', { WEBHOOK_SECRET: secret, PORT: String(port) });
  await receiver.prints(/Listening/);

  const headers = {
    'webhook-id': 'forged',
    'webhook-timestamp': String(Math.round(Date.now() / 1000)),
    'webhook-signature': `v1,${Buffer.alloc(32).toString('base64')}`,
  };
  const body = JSON.stringify({ type: 'your-turn', gameId: 'forged' });
  expect((await fetch(url, { method: 'POST', headers, body })).status).toBe(401);

  const game = (await rival.post('/v1/games', { ruleset: 'ladya', opponent: 'hooked' })).body;
  await receiver.prints(/in game/);
  expect(receiver.stdout.split('\n').slice(1)).toEqual([`challenged in game ${game.id}`, '']);
});

test('the bot accepts challenges, retries a lost reply, and resumes after it is killed', async () => {
  await run('npm', ['run', 'build'], { cwd: join(ROOT, 'examples', 'bot') });
  const [robot, human] = [await signUpAt(server, 'robot'), await signUpAt(server, 'human')];

  // Between the bot and the server. It loses the reply to the bot's first move.
  const keys: unknown[] = [];
  const http = createServer((asked, answer) => {
    const { method, headers, url } = asked;
    const isLost = url.endsWith('/moves') && keys.push(headers['idempotency-key']) === 1;
    const onward = request(server.url + url, { method, headers }, (reply) => {
      if (isLost) return void answer.destroy();
      reply.pipe(answer.writeHead(reply.statusCode!, reply.headers));
    });
    asked.pipe(onward.on('error', () => answer.destroy()));
  });
  const port = await listenOnLoopback(http);
  const env = { FLOTILLA_URL: `http://127.0.0.1:${port}`, FLOTILLA_TOKEN: robot.token! };
  const challenge = async (ruleset: string) =>
    (await human.post('/v1/games', { ruleset, opponent: 'robot' }).expect(201)).body.id;

  let after = '0';
  /** Answers the bot's moves until `done` holds for the game. */
  const play = async (id: string, done: (game) => boolean) => {
    for (;;) {
      const game = (await human.get(`/v1/games/${id}?include=legalMoves`)).body;
      if (done(game)) return game;
      const move = game.legalMoves.at(-1);
      if (move) await human.post(`/v1/games/${id}/moves`, move).expect(201);
      else after = (await human.get(`/v1/me/feed?wait=PT10S&after=${after}`)).body.next;
    }
  };

  const battleship = await challenge('battleship');
  const first = start('bot/dist/bot.js', env);
  await play(battleship, (game) => game.ply > 20);
  expect(keys[1]).toBe(keys[0]);
  first.child.kill('SIGKILL');
  await once(first.child, 'close');
  expect(first.stderr).toMatch(/^No reply[^\n]*\n$/);

  const ladya = await challenge('ladya');
  start('bot/dist/bot.js', env);
  const isOver = (game) => game.result !== null;
  expect((await play(battleship, isOver)).result.reason).toBe('fleet-sunk');
  expect((await play(ladya, isOver)).result.reason).toBe('crew-captured');
  http.close().closeAllConnections();
}, 120_000);
