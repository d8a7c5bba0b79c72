import { createOnServer } from '../support/database';
import { audit } from './audit';
import { useCleanUp } from './clean-up';
import { Crowd } from './crowd';
import { ServerNode } from './node';
import { Postgres, primaryAmong } from './postgres';

const cleanUp = useCleanUp();

it('finds a promoted standby by itself, and every acknowledged move is there', async () => {
  const [primary, standby] = [new Postgres(), new Postgres()];
  cleanUp(() => Promise.all([primary.remove(), standby.remove()]));
  await primary.create();
  await standby.follow(primary);
  const database = new URL((await createOnServer(primary.url)).env.DATABASE_URL);
  // The standby comes first, so the node must pass over it while it is one.
  const env = { DATABASE_URL: primaryAmong([standby.port, primary.port], database) };
  const node = new ServerNode(env);
  const crowd = new Crowd([node], 'promotion', { clock: 20 });
  cleanUp(
    () => node.close(),
    () => crowd.abandon(),
  );
  await Promise.all([node.front.start(), node.start()]);
  await crowd.start();

  await crowd.endure(async () => {
    await crowd.progress(40);
    await primary.crash();
    await standby.promote();
    await crowd.everyTableMoves();
  });

  await audit(crowd, [node], env);
  expect(crowd.retries).toBeGreaterThan(0);
}, 120_000);
