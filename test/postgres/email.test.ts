import { Sender } from '../../src/platform/outbound/sender';
import { HOUR } from '../../src/platform/primitives/duration';
import { useMail } from '../support/mailbox';
import { Table } from '../support/table';

const { server, pass, reachable, inbox } = useMail();
const other = server.useAnotherNode();

test('two nodes send each mail once between them', async () => {
  const players = [];
  while (players.length < 12) players.push(await reachable());
  for (const player of players) {
    await Table.start(server, { ruleset: 'battleship' }, [player, await server.signUp()]);
    await other.anonymous.post('/v1/password-resets', { login: player.name }).expect(202);
  }
  await server.drift(HOUR / 2);
  await Promise.all(
    [server, other].map(async (node) => {
      for (let round = 0; round < 4; round++) await node.pass();
      await node.app.get(Sender).idle();
    }),
  );
  await pass(HOUR);
  expect(
    players.map((one) =>
      inbox(one)
        .map(({ subject }) => subject.split(' ')[0])
        .sort(),
    ),
  ).toEqual(players.map(() => ['Reset', 'Your']));
  expect([...server.logLines, ...other.logLines].join()).not.toContain('"level":"error"');
});
