import { Sender } from '../../src/platform/outbound/sender';
import { Scheduler } from '../../src/platform/scheduler/scheduler';
import { addFeedItems } from '../support/feed-items';
import { useReceivers } from '../support/receiver';
import { useServer } from '../support/server';

const server = useServer({ WEBHOOK_ALLOW_PRIVATE: 'true', RATE_LIMITS: 'off' });
const listen = useReceivers();

describe('two nodes', () => {
  test('deliver each item once and in order while items keep coming', async () => {
    const other = await server.anotherNode();
    try {
      const players = [await server.signUp(), await server.signUp(), await server.signUp()];
      const receivers = await Promise.all(players.map(() => listen()));
      await Promise.all(
        players.map((player, index) =>
          player.post('/v1/me/webhooks', { url: receivers[index].url }).expect(201),
        ),
      );
      const work = () => [server, other].map((node) => node.app.get(Scheduler).runAll());
      const idle = () => Promise.all([server, other].map((node) => node.app.get(Sender).idle()));
      for (let round = 0; round < 20; round++) {
        await Promise.all([
          ...work(),
          ...players.flatMap((one) => [1, 2].map((count) => addFeedItems(server, one, count))),
        ]);
      }
      await idle();
      await server.pass();
      await idle();
      const all = Array.from({ length: 60 }, (_, index) => String(index + 1));
      expect(receivers.map(({ items }) => items.map((item) => item.cursor))).toEqual([
        all,
        all,
        all,
      ]);
      expect([...server.logLines, ...other.logLines].join()).not.toContain('"level":"error"');
    } finally {
      await other.close();
    }
  });
});
