import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import type { Database } from '../../src/platform/database/database';
import { isUnavailable } from '../../src/platform/database/errors';
import { Listener } from '../../src/platform/database/listener';
import { readMigrations } from '../../src/platform/database/migrations';
import { createOnServer, runOn, type TestDatabase } from '../support/database';
import { DatabaseProxy } from '../support/database-proxy';
import { listenOnLoopback } from '../support/loopback';
import { postgresUrl } from '../support/needs';
import { failure, open, refusal } from '../support/open-database';
import { until } from '../support/until';

const server = postgresUrl();

/** Listens on loopback until `stop`, which also cuts every connection. */
async function listen(serve: (socket: Socket) => void, port = 0) {
  const sockets: Socket[] = [];
  const listener = createServer((socket) => {
    sockets.push(socket.on('error', () => {}));
    serve(socket);
  });
  return {
    port: await listenOnLoopback(listener, port),
    async stop() {
      sockets.forEach((socket) => socket.destroy());
      await once(listener.close(), 'close');
    },
  };
}

describe('on a server', () => {
  let place: TestDatabase;
  let url: URL;
  let opened: Database[];

  const start = async (options = {}) => {
    const database = await open({ DATABASE_URL: url.href }, options);
    opened.push(database);
    return database;
  };
  const configure = (setting: string) =>
    runOn(server, `ALTER DATABASE ${url.pathname.slice(1)} SET ${setting}`);

  beforeEach(async () => {
    place = await createOnServer(server);
    url = new URL(place.env.DATABASE_URL);
    opened = [];
  });
  afterEach(async () => {
    await Promise.all(opened.map((database) => database.close()));
    await place.drop();
  });

  it('explains wrong credentials', async () => {
    Object.assign(url, { username: 'stranger', password: 's3cret' });
    const message = await refusal({ DATABASE_URL: url.href });
    expect(message).toMatch(/^Cannot sign in to .*"stranger"/);
    expect(message).not.toContain('s3cret');
  });

  it('explains a missing database', async () => {
    await place.drop();
    expect(await refusal(place.env)).toMatch(/^Cannot find the database "flotilla_test_\w+" at/);
  });

  it('refuses a database that is not UTF8', async () => {
    const latin = await createOnServer(server, "TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'");
    const message = await refusal(latin.env).finally(latin.drop);
    expect(message).toContain('its encoding is LATIN1, and Flotilla needs UTF8');
  });

  it('migrates once when several nodes start together', async () => {
    await configure("default_transaction_isolation = 'repeatable read'");
    const [database] = await Promise.all(Array.from({ length: 5 }, () => start()));
    expect(await database.query('SELECT count(*) FROM _prisma_migrations')).toEqual([
      { count: readMigrations().length },
    ]);
  });

  it('keeps instants exact whatever the time zone and date style', async () => {
    await configure("TimeZone = 'Asia/Kathmandu'");
    await configure("DateStyle = 'German'");
    const database = await start();
    const at = new Date('2031-02-03T04:05:06.789Z');
    await database.query('CREATE TABLE instants (at timestamptz)');
    await database.query('INSERT INTO instants VALUES ($1)', [at]);
    await database.prisma.$executeRaw`INSERT INTO instants VALUES (${at})`;

    const read = 'SELECT at, (extract(epoch FROM at) * 1000)::float8 AS ms FROM instants';
    const both = Array(2).fill({ at, ms: at.getTime() });
    expect(await database.query(read)).toEqual(both);
    expect(await database.prisma.$queryRawUnsafe(read)).toEqual(both);
  });

  it('counts a statement timeout as unavailable', async () => {
    url.searchParams.set('statement_timeout', '200');
    const database = await start();
    const slow = 'SELECT pg_sleep(5)::text';
    expect(isUnavailable(await failure(database.query(slow)))).toBe(true);
    expect(isUnavailable(await failure(database.prisma.$queryRawUnsafe(slow)))).toBe(true);
  });

  it('counts a terminated connection as unavailable', async () => {
    const database = await start();
    const terminate = 'SELECT pg_terminate_backend(pg_backend_pid())';
    expect(isUnavailable(await failure(database.query(terminate)))).toBe(true);
    expect(isUnavailable(await failure(database.prisma.$queryRawUnsafe(terminate)))).toBe(true);
    expect(await database.query('SELECT 1 AS one')).toEqual([{ one: 1 }]);
  });

  it('lives through an outage with one client idle and one in a transaction', async () => {
    const { hostname, port } = url;
    const forward = (socket: Socket) => {
      const upstream = connect(Number(port || 5432), hostname).on('error', () => {});
      socket.on('close', () => upstream.destroy());
      socket.pipe(upstream).pipe(socket);
    };
    let proxy = await listen(forward);
    url.host = `127.0.0.1:${proxy.port}`;
    let onError: (error: Error) => void = () => {};
    const reported = new Promise<Error>((resolve) => (onError = resolve));
    const database = await start({ onError });

    const interrupted = database.transaction(async (sql) => {
      await database.query('SELECT 1');
      await proxy.stop();
      await reported;
      await sql.query('SELECT 1');
    });
    const errors = [
      await failure(interrupted),
      await reported,
      await failure(database.query('SELECT 1')),
      await failure(database.prisma.$queryRaw`SELECT 1`),
      await failure(database.prisma.player.count()),
      await failure(database.prisma.$transaction(async () => {})),
    ];
    expect(errors.filter((error) => !isUnavailable(error))).toEqual([]);

    proxy = await listen(forward, proxy.port);
    const rows = await database.query('SELECT 1 AS one').finally(proxy.stop);
    expect(rows).toEqual([{ one: 1 }]);
  });

  it('waits for a database that is not up yet, but not for one that does not exist', async () => {
    const proxy = await new DatabaseProxy({ url: server }).start();
    url = new URL(proxy.reroute(url.href));
    proxy.cut();
    const warn = jest.fn(() => proxy.mend());
    await (await start({ wait: true, warn })).close();
    expect(warn.mock.calls).toEqual([
      [expect.stringMatching(/^Cannot reach .* Waiting for it\.$/)],
    ]);
    await place.drop();
    await expect(start({ wait: true }).finally(() => proxy.close())).rejects.toThrow('Cannot find');
  });

  it('takes only a host that suits target_session_attrs, and leaves one that stops suiting', async () => {
    url.search = 'target_session_attrs=standby';
    expect(await refusal({ DATABASE_URL: url.href })).toContain('it is not standby');
    url.search = 'target_session_attrs=prefer-standby';
    await (await start()).close();
    url.search = 'target_session_attrs=read-write';
    const database = await start();
    await database.query('SELECT');
    await configure('default_transaction_read_only = on');
    // A database's default reaches new sessions only, so the one that watches the server is ended.
    await runOn(
      server,
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
       WHERE datname = '${url.pathname.slice(1)}' AND query LIKE '%pg_is_in_recovery%'`,
    );
    await until(() =>
      database.query('SELECT').then(
        () => false,
        (error) => /it is not read-write/.test(error.message),
      ),
    );
  });

  it('moves its queries and its listener from a frozen host to the next', async () => {
    const first = await new DatabaseProxy({ url: server }).start();
    const DATABASE_URL = url.href.replace(url.host, `127.0.0.1:${first.port},${url.host}`);
    const database = await open({ DATABASE_URL });
    const hear = jest.fn();
    const listener = new Listener(database.backend.poolConfig, 'news', hear);
    try {
      await Promise.all([listener.open(), database.query('SELECT'), database.query('SELECT')]);
      void first.stall();
      expect((await failure(database.query('SELECT'))).message).toContain('the server is gone');
      await until(() => database.query('NOTIFY news').then(() => hear.mock.calls.length > 0));
    } finally {
      listener.close();
      await database.close();
      await first.close();
    }
  });
});
