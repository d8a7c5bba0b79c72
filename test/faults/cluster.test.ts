import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/platform/primitives/duration';
import { randomItem, seededRandom } from '../../src/platform/primitives/random';
import { audit } from './audit';
import { useCleanUp } from './clean-up';
import { Competitions } from './competitions';
import { Crowd } from './crowd';
import { confirmsCommit, Cutter } from './cutter';
import { Disk } from './disk';
import { eventually } from './eventually';
import { ServerNode } from './node';
import { Postgres } from './postgres';
import { SystemClock } from './system-clock';

// The faults of a round overlap. Rounds take turns.
const ROUNDS = [
  ['node killed', 'database stopped', 'reply cut', 'commit cut', 'reply cut', 'commit cut'],
  ['disk full'],
  ['node killed', 'backend killed', 'reply cut', 'commit cut', 'reply cut', 'commit cut'],
  ['read-only'],
  ['commit silenced', 'clock jumped'],
];
const EVERY_KIND = ROUNDS.flat().length;

const FAULTS = Number(process.env.FAULTS ?? EVERY_KIND);
const SEED = process.env.FAULT_SEED ?? 'flotilla';
if (!Number.isInteger(FAULTS) || FAULTS < EVERY_KIND) {
  throw new Error(
    `FAULTS must be a whole number, and at least ${EVERY_KIND} for every kind to happen.`,
  );
}

/** Seconds for each move. A spell without writes lasts longer, so it must be given back. */
const CLOCK = 15;
/** A silenced transaction's locks are no outage, and by default would last most of such a clock. */
const SHORT_SILENCE = 'idle_in_transaction_session_timeout=3000';

const cleanUp = useCleanUp();

it(
  `loses nothing on two nodes through ${FAULTS} faults, with seed ${SEED}`,
  async () => {
    const random = seededRandom(SEED);
    const pick = <T>(items: T[]) => randomItem(random, items);
    const postgres = new Postgres();
    const disk = new Disk(32 + FAULTS);
    const clock = new SystemClock(-5 * MINUTE);
    cleanUp(
      () => clock.remove(),
      () => disk.remove(),
      () => postgres.remove(),
    );
    await postgres.create();
    const env = await disk.createDatabase(postgres.url);
    const link = await new Cutter(postgres, confirmsCommit).start();
    // One node meets the database's failures directly. The other has a bad link and a wrong clock.
    const relayed = `${link.reroute(env.DATABASE_URL)}?${SHORT_SILENCE}`;
    const unsound = new ServerNode({ DATABASE_URL: relayed, ...clock.env });
    const nodes = [new ServerNode(env), unsound];
    const crowd = new Crowd(nodes, SEED, { clock: CLOCK, timeoutMs: 5 * SECOND });
    cleanUp(
      () => link.close(),
      () => Promise.all(nodes.map((node) => node.close())),
      () => crowd.abandon(),
    );
    await Promise.all(nodes.flatMap((node) => [node.front.start(), node.start()]));
    await disk.prepare();
    const competitions = new Competitions(crowd, SEED);
    await competitions.prepare();
    await crowd.start(() => competitions.play());

    const isReady = async (node: ServerNode) => (await fetch(`${node.url}/ready`)).ok;
    const spell = async (begin: () => Promise<void>, end: () => Promise<void>) => {
      await begin();
      await Promise.all([
        sleep((CLOCK + 1) * SECOND),
        ...nodes.map((node) => eventually(async () => !(await isReady(node)))),
      ]);
      await end();
      await Promise.all(nodes.map((node) => eventually(() => isReady(node))));
    };
    const readOnly = (value: string) => () => postgres.set('default_transaction_read_only', value);
    const faults = {
      'node killed': async (node: ServerNode) => {
        expect(await node.stop('SIGKILL')).toBeNull();
        await node.start();
      },
      'database stopped': () => postgres.crash().then(() => postgres.start()),
      'backend killed': () => postgres.killBackend(),
      'reply cut': (node: ServerNode) => node.front.cutNext(),
      'commit cut': () => link.cutNext(),
      'commit silenced': () => link.silenceNext(),
      'disk full': () =>
        spell(
          () => disk.fill(),
          () => disk.free(),
        ),
      'read-only': () => spell(readOnly('on'), readOnly('off')),
      'clock jumped': async () => {
        clock.shift(365 * DAY);
        await sleep(2 * SECOND);
        await crowd.everyTableMoves();
        clock.shift(pick([-HOUR, -5 * MINUTE, 0, 5 * MINUTE, HOUR]));
      },
    };
    const happened = Object.fromEntries(Object.keys(faults).map((kind) => [kind, 0]));

    await crowd.endure(async () => {
      for (let round = 0, left = FAULTS; left > 0; round++) {
        const kinds = ROUNDS[round % ROUNDS.length].slice(0, left);
        left -= kinds.length;
        await Promise.all([crowd.progress(30), crowd.everyTableMoves()]);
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
    process.stdout.write(
      `${FAULTS} faults (${tally.join(', ')}): ${crowd.toString()}, ${competitions.toString()}\n`,
    );
    const outages = await audit(crowd, nodes, env, competitions);
    expect(outages.length).toBeGreaterThanOrEqual(happened['disk full'] + happened['read-only']);
    expect(unsound.logged('warn').join('\n')).toMatch(/clock/i);
    expect(Object.keys(happened).filter((kind) => happened[kind] === 0)).toEqual([]);
    expect(crowd.retries).toBeGreaterThanOrEqual(happened['reply cut']);
    expect(competitions.challenges.length).toBeGreaterThan(0);
    expect(crowd.slowest503).toBeGreaterThan(0);
  },
  90_000 + FAULTS * 8_000,
);
