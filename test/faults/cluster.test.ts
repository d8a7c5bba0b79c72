import { setTimeout as sleep } from 'node:timers/promises';
import { randomItem, seededRandom } from '../../src/platform/primitives/random';
import { createOnServer } from '../support/database';
import { audit } from './audit';
import { Crowd } from './crowd';
import { confirmsCommit, Cutter } from './cutter';
import { ServerNode } from './node';
import { Postgres } from './postgres';

const FAULTS = Number(process.env.FAULTS ?? 12);
const SEED = process.env.FAULT_SEED ?? 'flotilla';

// The faults of a round overlap. Rounds take turns.
const ROUNDS = [
  ['node killed', 'database stopped', 'reply cut', 'commit cut', 'reply cut', 'commit cut'],
  ['node killed', 'backend killed', 'reply cut', 'commit cut', 'reply cut', 'commit cut'],
];
if (!Number.isInteger(FAULTS) || FAULTS < 8) {
  throw new Error('FAULTS must be a whole number, and at least 8 for every kind to happen.');
}

const cleanUps: (() => unknown)[] = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

it(
  `loses nothing on two nodes through ${FAULTS} faults, with seed ${SEED}`,
  async () => {
    const random = seededRandom(SEED);
    const pick = <T>(items: T[]) => randomItem(random, items);
    const postgres = new Postgres();
    const { env } = await createOnServer(postgres.url);
    const link = await new Cutter(postgres, confirmsCommit).start();
    // One node meets the database's failures directly, and the other can lose its confirmations.
    const relayed = { DATABASE_URL: link.reroute(env.DATABASE_URL) };
    const nodes = [new ServerNode(env), new ServerNode(relayed)];
    const crowd = new Crowd(nodes, SEED);
    cleanUps.push(
      () => link.close(),
      () => Promise.all(nodes.map((node) => node.close())),
      () => crowd.abandon(),
    );
    await Promise.all(nodes.flatMap((node) => [node.front.start(), node.start()]));
    await crowd.start();

    let lastCut = 0;
    const faults = {
      'node killed': async (node: ServerNode) => {
        expect(await node.stop('SIGKILL')).toBeNull();
        // A cut may fall on the commit of a starting node's migration check.
        await node.start(
          (time) => postgres.wasAwaySince(time) || (node === nodes[1] && lastCut >= time),
        );
      },
      'database stopped': () => postgres.crash().then(() => postgres.start()),
      'backend killed': () => postgres.killBackend(),
      'reply cut': (node: ServerNode) => node.front.cutNext(),
      'commit cut': () => link.cutNext().then(() => (lastCut = performance.now())),
    };
    const happened = Object.fromEntries(Object.keys(faults).map((kind) => [kind, 0]));

    await crowd.endure(async () => {
      for (let round = 0, left = FAULTS; left > 0; round++) {
        const kinds = ROUNDS[round % ROUNDS.length].slice(0, left);
        left -= kinds.length;
        await crowd.progress(30);
        await Promise.all(
          kinds.map(async (kind) => {
            const node = pick(nodes);
            // A cut is laid in wait at once, so that the crashes fall among its retries.
            await sleep(kind.endsWith('cut') ? 0 : pick([20, 50, 100, 200, 400]));
            await faults[kind](node);
            happened[kind]++;
          }),
        );
      }
      await crowd.progress(60);
    });

    const tally = Object.entries(happened).map(([kind, count]) => `${count} ${kind}`);
    process.stdout.write(`${FAULTS} faults (${tally.join(', ')}): ${crowd.toString()}\n`);
    await audit(crowd, nodes, env);
    expect(Object.keys(happened).filter((kind) => happened[kind] === 0)).toEqual([]);
    expect(crowd.retries).toBeGreaterThanOrEqual(happened['reply cut']);
    expect(crowd.slowest503).toBeGreaterThan(0);
  },
  90_000 + FAULTS * 4_000,
);
