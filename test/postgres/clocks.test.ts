import { DAY, HOUR, MINUTE, SECOND } from '../../src/platform/primitives/duration';
import { Scheduler } from '../../src/platform/scheduler/scheduler';
import { Heartbeat } from '../../src/store/outages/heartbeat';
import { eventsOf, startClocks } from '../support/clocks';
import { createTestDatabase, type TestDatabase } from '../support/database';
import { DatabaseProxy } from '../support/database-proxy';
import { timesTold } from '../support/feed';
import { refused } from '../support/problem';
import { TestServer, useServer } from '../support/server';

const server = useServer();

describe('Two nodes', () => {
  it('remind, give an outage back and time out exactly once', async () => {
    const other = await server.anotherNode();
    const both = () => Promise.all([server, other].map((node) => node.app.get(Scheduler).runAll()));
    try {
      const games = await Promise.all([1, 2, 3, 4].map(() => startClocks(server)));
      await server.drift(2.5 * DAY);
      await both();
      server.runtime.time += DAY;
      await both();
      await server.drift(DAY / 2);
      await both();
      for (const { table, shooter, waiter, lostOnTime } of games) {
        expect(await eventsOf(table, 'clock-adjusted')).toHaveLength(1);
        expect(await eventsOf(table, 'game-finished')).toMatchObject([lostOnTime]);
        expect(await timesTold(table, shooter, 'reminder')).toBe(1);
        expect(await timesTold(table, waiter, 'game-finished')).toBe(1);
      }
      expect(other.logLines.filter((line) => line.includes('"error"'))).toEqual([]);
    } finally {
      await other.close();
    }
  });
});

describe('When the database is out of reach past a deadline', () => {
  const node = new TestServer();
  let store: TestDatabase;
  let proxy: DatabaseProxy;
  beforeAll(async () => {
    store = await createTestDatabase();
    proxy = await new DatabaseProxy({ url: store.env.DATABASE_URL }).start();
    await node.start({ ...store, env: { DATABASE_URL: proxy.url } });
  });
  afterAll(async () => {
    await node.destroy();
    await proxy.close();
  });
  const fromNow = (milliseconds: number) =>
    new Date(node.runtime.time + milliseconds).toISOString();
  const runDueWork = () => node.app.get(Scheduler).runAll();

  it('a move is told to come back, and is then in time', async () => {
    const { table, shooter, clock } = await startClocks(node);
    await node.pass(3 * DAY - MINUTE);
    proxy.cut();
    for (let hour = 0; hour < 2; hour++) {
      await refused(table.shoot(shooter, 'B1'), 503, 'unavailable');
      node.runtime.time += HOUR;
      await runDueWork();
    }
    proxy.mend();
    await runDueWork();
    expect((await clock()).deadline).toBe(fromNow(MINUTE));
    await table.shoot(shooter, 'B1').expect(201);
  });

  it('a heartbeat that waited for it does not split the outage into two short gaps', async () => {
    const { clock } = await startClocks(node);
    await node.pass(3 * DAY - SECOND);
    const stalled = proxy.stall();
    node.runtime.time += 7 * SECOND;
    const beat = node.app.get(Heartbeat).beat();
    await stalled;
    node.runtime.time += 7 * SECOND;
    proxy.mend();
    await beat;
    await runDueWork();
    expect((await clock()).deadline).toBe(fromNow(SECOND));
  });
});
