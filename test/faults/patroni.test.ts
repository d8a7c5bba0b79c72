import { setTimeout as sleep } from 'node:timers/promises';
import { randomItem, seededRandom } from '../../src/platform/primitives/random';
import { audit } from './audit';
import { useCleanUp } from './clean-up';
import { Crowd } from './crowd';
import { ServerNode } from './node';
import { type Host, PatroniCluster } from './patroni';

const FAILOVERS = Number(process.env.FAILOVERS ?? 20);
const SEED = process.env.FAULT_SEED ?? 'flotilla';
const PROMISED_SECONDS = 30;

/** The ways to lose a primary, which take turns. `mend` comes once play is back. */
const FAILURES: Record<string, { cause(primary: Host, standby: Host); mend?(former: Host) }> = {
  frozen: {
    cause: (primary) => primary.signal('SIGSTOP'),
    // It wakes up believing that it is still the primary.
    mend: (former) => former.signal('SIGCONT'),
  },
  killed: {
    cause: (primary) => primary.signal('SIGKILL'),
    mend: (former) => former.startPatroni(),
  },
  crashed: { cause: (primary) => primary.signalPostgres('SIGKILL') },
  'switched over': {
    cause: async (primary, standby) => {
      const reply = await primary.ask('/switchover', {
        leader: primary.name,
        candidate: standby.name,
      });
      expect(await reply.text()).toContain('Successfully');
    },
  },
};
if (!Number.isInteger(FAILOVERS) || FAILOVERS < 1) {
  throw new Error('FAILOVERS must be a whole number, and at least 1.');
}

const cleanUp = useCleanUp();
const say = (line: string) => process.stdout.write(`${line}\n`);

function summary(times: number[]) {
  const sorted = times.toSorted((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return `${times.length} times, median ${median.toFixed(1)} s, worst ${sorted.at(-1).toFixed(1)} s`;
}

it(
  `loses no move and no game through ${FAILOVERS} failovers, with seed ${SEED}`,
  async () => {
    const cluster = new PatroniCluster();
    cleanUp(() => cluster.remove());
    const env = { DATABASE_URL: await cluster.start() };
    const nodes = [new ServerNode(env), new ServerNode(env)];
    // The clock is shorter than the wait for a silent primary's lease to run out.
    const crowd = new Crowd(nodes, SEED, { clock: 20, thinkMs: 500 });
    cleanUp(
      () => Promise.all(nodes.map((node) => node.close())),
      () => crowd.abandon(),
    );
    await Promise.all(nodes.flatMap((node) => [node.front.start(), node.start()]));
    await crowd.start();

    const random = seededRandom(SEED);
    const kinds = Object.keys(FAILURES);
    const recoveries: Record<string, number[]> = {};
    await crowd.endure(async () => {
      for (let count = 0; count < FAILOVERS; count++) {
        const kind = kinds[count % kinds.length];
        await crowd.progress(30);
        const { primary, standby } = await cluster.whole();
        await sleep(randomItem(random, [0, 200, 400, 600, 800]));

        const began = performance.now();
        await FAILURES[kind].cause(primary, standby);
        await crowd.everyTableMoves();
        const seconds = (performance.now() - began) / 1000;
        (recoveries[kind] ??= []).push(seconds);
        say(`${count + 1}. ${primary.name} ${kind}: play was back in ${seconds.toFixed(1)} s`);

        FAILURES[kind].mend?.(primary);
        expect((await cluster.whole()).primary.name).not.toBe(primary.name);
      }
      await crowd.everyTableMoves();
    });

    const all = Object.values(recoveries).flat();
    for (const [kind, times] of Object.entries({ ...recoveries, all })) {
      say(`${kind}: ${summary(times)}`);
    }
    const { outages } = await audit(crowd, nodes, env);
    say(`${crowd.toString()}, ${outages.length} outages given back`);
    expect(Math.max(...all)).toBeLessThan(PROMISED_SECONDS);
  },
  180_000 + FAILOVERS * 120_000,
);
