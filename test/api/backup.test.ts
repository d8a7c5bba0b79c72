import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Database } from '../../src/platform/database/database';
import { DAY } from '../../src/platform/primitives/duration';
import { Scheduler } from '../../src/platform/scheduler/scheduler';
import { backUp } from '../../src/tools/backup/back-up';
import { DERIVED_TABLES, TABLES } from '../../src/tools/backup/format';
import { readBackup } from '../../src/tools/backup/read-backup';
import { restore } from '../../src/tools/backup/restore';
import { readExport } from '../../src/tools/verify/read-export';
import { verifyGame } from '../../src/tools/verify/verify-game';
import { games, tokens } from '../fixtures/backup-v1.json';
import { runCommand } from '../support/command';
import { createEmbedded, createTestDatabase, type TestDatabase } from '../support/database';
import { towardsDuel } from '../support/duel';
import { open } from '../support/open-database';
import { useReceivers } from '../support/receiver';
import { Client, describeOnPostgres, TestServer } from '../support/server';
import { Table } from '../support/table';

// Format version 1, as it was first written. Never regenerate it: hosts keep files like this one,
// and a test that fails on it means that the code has broken the promise to read them.
const FIXTURE = join(__dirname, '..', 'fixtures', 'backup-v1.ndjson.gz');
const FIXTURE_TIME = Date.parse('2027-01-01T10:03:05Z');

const folder = mkdtempSync(join(tmpdir(), 'flotilla-backup-'));
afterAll(() => rmSync(folder, { recursive: true }));

const flotilla = ({ env }: TestDatabase, ...args: string[]) => runCommand(args, env);

async function contents(database: Database, tables: readonly string[] = TABLES) {
  const all = {};
  for (const table of tables) {
    all[table] = await database.query(`SELECT to_jsonb(t) AS row FROM ${table} t ORDER BY 1`);
  }
  return all;
}

function saved(bytes: Buffer | string) {
  const path = join(folder, 'given');
  writeFileSync(path, bytes);
  return path;
}

const whole = readFileSync(FIXTURE);
const edited = (from: string | RegExp, to: string) =>
  gzipSync(gunzipSync(whole).toString().replace(from, to));

describe('a backup of format 1', () => {
  const server = new TestServer();
  const [anna, boris] = [new Client(server, tokens.anna), new Client(server, tokens.boris)];
  const table = (id: string) => new Table(server, [anna, boris], id);
  let store: TestDatabase;

  beforeAll(async () => (store = await createTestDatabase()));
  afterAll(() => server.destroy());

  describe('given to an empty database', () => {
    let database: Database;
    beforeAll(async () => (database = await open(store.env)));
    afterAll(() => database.close());

    it('leaves out no table but the derived ones', async () => {
      const tables = await database.query<{ name: string }>(
        'SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()',
      );
      expect(tables.map(({ name }) => name).sort()).toEqual(
        [...TABLES, ...DERIVED_TABLES, '_prisma_migrations'].sort(),
      );
    });

    it.each([
      ['cut in half', whole.subarray(0, whole.length / 2), 'cut short'],
      ['without its last byte', whole.subarray(0, -1), 'cut short'],
      ['without its trailer', edited(/.*\n$/, ''), 'cut short'],
      ['with a row missing', edited(/\{"table":"messages".*\n/, ''), 'do not match its counts'],
      ['with a wrong checksum', Buffer.from(whole).fill(0, whole.length - 8), 'damaged'],
      ['with a bad value', edited('"seq":1,', '"seq":"one",'), 'damaged (events: '],
      ['with an unknown table', edited('"table":"blocks"', '"table":"pg_class"'), 'not a row'],
      ['of a newer format', edited('"format":1', '"format":2'), 'needs a newer release'],
      ['that is plain text', 'Dear diary', 'not a Flotilla backup'],
      ['that is an export', gzipSync('{"game":{}}\n'), 'not a Flotilla backup'],
    ])('is refused %s, and nothing changes', async (_, bytes, complaint) => {
      const before = await contents(database);
      await expect(restore(database, saved(bytes))).rejects.toThrow(complaint);
      expect(await contents(database)).toEqual(before);
    });

    it('is known to be cut short wherever it ends', async () => {
      const read = async (path: string) => {
        for await (const batch of readBackup(path)) expect(batch.rows).not.toEqual([]);
      };
      const ends = [...whole.keys()].filter(
        (at) => at < 12 || at > whole.length - 12 || at % 499 === 0,
      );
      for (const cut of ends) {
        await expect(read(saved(whole.subarray(0, cut)))).rejects.toThrow('cut short');
      }
      await expect(read(folder)).rejects.toThrow('it is a folder');
      await expect(read(join(folder, 'none'))).rejects.toThrow('no such file');
    });
  });

  describe('restored a week later', () => {
    beforeAll(async () => {
      expect(await flotilla(store, 'restore', FIXTURE)).toEqual({
        code: 0,
        out: [`Restored 6 games from ${FIXTURE}.`],
        err: [],
      });
      server.runtime.time = FIXTURE_TIME + 7 * DAY;
      await server.start(store);
      // Not `pass`, which would move the heartbeat and so hide the week.
      await server.app.get(Scheduler).runAll();
    });

    it('holds what it held, and gives the week back to running clocks', async () => {
      const views = await Promise.all(Object.values(games).map((id) => table(id).view()));
      expect(
        views.map(({ ruleset, status, ply, result }) => [ruleset, status, ply, result]),
      ).toEqual([
        ['battleship', 'finished', 20, { winner: 0, reason: 'fleet-sunk' }],
        ['ladya', 'finished', 98, { winner: 0, reason: 'crew-captured' }],
        ['battleship', 'active', 17, null],
        ['ladya', 'active', 47, null],
        ['battleship', 'waiting', 0, null],
        ['ladya', 'waiting', 0, null],
      ]);
      expect(views[2].clocks[1].deadline).toBe('2027-01-11T10:02:02.000Z');
      const { path } = table(games.runningBattleship);
      await anna.get(`${path}/orders`).expect(200, { shots: ['J10', 'J9'] });
      expect((await anna.get(`${path}/messages`)).body.items).toMatchObject([
        { seat: 1, text: 'Семь футов "под" килем!\n⚓' },
      ]);
      expect(await server.database.query('SELECT round(rating) FROM ratings ORDER BY 1')).toEqual([
        { round: 1338 },
        { round: 1662 },
      ]);
      await server.signIn('борис').expect(201);
    });

    it('plays on to the end, and every finished game verifies', async () => {
      expect((await table(games.runningBattleship).play()).result.reason).toBe('fleet-sunk');
      const ladya = await table(games.runningLadya).play(undefined, towardsDuel);
      expect(ladya.result.reason).toBe('crew-captured');
      await boris.post(`/v1/games/${games.waitingLadya}/join`).expect(200);

      const { body } = await fetch(`${server.url}/v1/games/export?status=finished&include=state`);
      const verdicts = [];
      for await (const game of readExport(body)) verdicts.push(verifyGame(game).kind);
      expect(verdicts).toEqual(['passed', 'passed', 'passed', 'passed']);
    });

    it('is not restored over', async () => {
      await expect(restore(server.database, FIXTURE)).rejects.toThrow('database is not empty');
    });

    it('is backed up to a private file, and never over another', async () => {
      const place = mkdtempSync(join(folder, 'place-'));
      const path = join(place, 'backup');
      await backUp(server.database, path);
      expect(statSync(path).mode & 0o777).toBe(0o600);
      await expect(backUp(server.database, path)).rejects.toThrow('already exists');
      await expect(backUp(server.database, join(place, 'a', 'b'))).rejects.toThrow('no such file');

      const late = join(place, 'late');
      const rival = () => writeFileSync(late, 'mine');
      await expect(backUp(server.database, late, rival)).rejects.toThrow('already exists');
      expect(readFileSync(late, 'utf8')).toBe('mine');
      expect(readdirSync(place).sort()).toEqual(['backup', 'late']);
    });

    it('has a password reset by its host', async () => {
      await server.close();
      const { out } = await flotilla(store, 'reset-password', ' БОРИС ');
      const refusals = [
        await flotilla(store, 'reset-password', 'Bot-Easy'),
        await flotilla(store, 'reset-password', 'nobody'),
      ];
      await server.start(store);
      expect(refusals).toEqual([
        { code: 1, out: [], err: ['bot-easy is a built-in opponent, and has no password.'] },
        { code: 1, out: [], err: ['No player is named "nobody".'] },
      ]);
      await boris.get('/v1/me').expect(401);
      await anna.get('/v1/me').expect(200);
      await server.signIn('Борис').expect(401);
      await server.signIn('Борис', { password: out[0].split('\n')[1] }).expect(201);
    });
  });
});

const UNWANTED = join(folder, 'unwanted');
const COMMANDS = [['backup', UNWANTED], ['rebuild'], ['reset-password', 'anna']];

it('no command but restore takes a wrong folder for a new installation', async () => {
  for (const command of COMMANDS) {
    const run = runCommand(command, { DATA_DIR: UNWANTED });
    await expect(run).rejects.toThrow(`There is no database in ${UNWANTED}.`);
  }
  expect(existsSync(UNWANTED)).toBe(false);
});

describeOnPostgres('on PostgreSQL', () => {
  const listen = useReceivers();
  const env = { WEBHOOK_ALLOW_PRIVATE: 'true' };
  const server = new TestServer(env);
  let store: TestDatabase;
  beforeAll(async () => server.start((store = await createTestDatabase())));
  afterAll(() => server.destroy());

  it('no command but restore sets up an empty database', async () => {
    const empty = await createTestDatabase();
    try {
      for (const command of COMMANDS) {
        await expect(flotilla(empty, ...command)).rejects.toThrow('Flotilla has never run on');
      }
      expect(await flotilla(empty, 'restore', FIXTURE)).toMatchObject({ code: 0 });
      expect(await flotilla(empty, 'rebuild')).toMatchObject({ code: 0 });
    } finally {
      await empty.drop();
    }
  });

  it('nothing is restored under a running server', async () => {
    await server.pass();
    const beating = setInterval(() => void server.drift(1), 200);
    const { code, err } = await flotilla(store, 'restore', FIXTURE).finally(() =>
      clearInterval(beating),
    );
    expect([code, err]).toEqual([1, [expect.stringMatching(/a server is running.*Nothing was/)]]);
  });

  it('an embedded installation moves in, after a first start', async () => {
    const embedded = await createEmbedded();
    const old = await new TestServer(env, server.runtime).start(embedded);
    const players = [await old.signUp(), await old.signUp()];
    const receiver = await listen();
    for (const player of players) {
      await player.post('/v1/me/webhooks', { url: receiver.url }).expect(201);
    }
    const { table, shooter, waiter } = await Table.known(old, {}, players);
    await players[waiter].put(`${table.path}/orders`, { shots: ['J10'] }).expect(200);
    const cursor = (await players[waiter].get('/v1/me/feed?after=now').expect(200)).body.next;
    await old.pass();
    await old.close();
    await server.close();

    const file = join(folder, 'move.ndjson.gz');
    expect(await flotilla(embedded, 'backup', file)).toMatchObject({ code: 0, err: [] });
    expect(await flotilla(store, 'restore', file)).toMatchObject({ code: 0, err: [] });
    const [from, to] = [await open(embedded.env), await open(store.env)];
    const kept = TABLES.filter((name) => name !== 'live_games');
    const [before, after] = [await contents(from, kept), await contents(to, kept)];
    await Promise.all([from.close(), to.close(), server.start(store)]);
    await embedded.drop();
    expect(after).toEqual(before);

    const moved = table.at(server);
    const { body } = await moved.shoot(shooter, 'A10').expect(201);
    expect(body.events.flatMap((event) => event.cell ?? [])).toEqual(['A10', 'J10']);
    const feed = await moved.players[waiter].get(`/v1/me/feed?after=${cursor}`).expect(200);
    expect(Number(feed.body.items[0].cursor)).toBe(Number(cursor) + 1);
    await server.signIn(players[0].name).expect(201);
  });

  it('a backup is of one moment, while others write', async () => {
    const other = await open(store.env);
    const count = async () => (await other.query('SELECT FROM tokens')).length;
    const before = await count();
    // The backup has its snapshot, and waits here while a token is added.
    let backup: ReturnType<typeof backUp>;
    await other.transaction(async (sql) => {
      await sql.query('LOCK TABLE tokens');
      await new Promise((begun) => (backup = backUp(server.database, join(folder, 'live'), begun)));
      await sql.query(`
        INSERT INTO tokens (id, player_id, secret_hash, scopes, created_at)
        SELECT gen_random_uuid(), player_id, 'late', scopes, created_at FROM tokens LIMIT 1`);
    });
    const seen = [(await backup).tokens, await count()];
    await other.close();
    expect(seen).toEqual([before, before + 1]);
  });
});
