import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/platform/primitives/duration';
import { randomItem, seededRandom } from '../../src/platform/primitives/random';
import { audit } from './audit';
import { auditBridge } from './audit-bridge';
import { auditNotices } from './audit-notices';
import { Bridge } from './bridge';
import { useCleanUp } from './clean-up';
import { Competitions } from './competitions';
import { Crowd } from './crowd';
import { confirmsCommit, Cutter } from './cutter';
import { Disk } from './disk';
import { eventually } from './eventually';
import { ServerNode } from './node';
import { Notices } from './notices';
import { Postgres } from './postgres';
import { SystemClock } from './system-clock';

// The faults of a round overlap. Rounds take turns.
const CUTS = ['reply cut', 'commit cut', 'reply cut', 'commit cut'];
const CRASHES = [
  ['node killed', 'database stopped', ...CUTS],
  ['node killed', 'backend killed', ...CUTS],
];
const SILENCE = ['commit silenced', 'clock jumped'];
const FIRST_ROUNDS = [CRASHES[0], ['disk full'], CRASHES[1], ['read-only'], SILENCE];
const QUICK_ROUNDS = [...CRASHES, ...CRASHES, ...CRASHES, SILENCE];
/** A spell takes as long as thirty other faults, so a long run has one of each kind in 92. */
const ROUNDS = [...FIRST_ROUNDS, ...QUICK_ROUNDS, ...QUICK_ROUNDS];
const EVERY_KIND = FIRST_ROUNDS.flat().length;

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

const DELAYS_MS = [20, 50, 100, 200, 400];
const REPORT_EVERY = 10;

const say = (line: string) => process.stdout.write(`${SEED}: ${line}\n`);
const cleanUp = useCleanUp();

it(
  `loses nothing on two nodes through ${FAULTS} faults, with seed ${SEED}`,
  async () => {
    const random = seededRandom(SEED);
    const pick = <T>(items: T[]) => randomItem(random, items);
    const postgres = new Postgres();
    const disk = new Disk(48 + Math.ceil(FAULTS / 2));
    const clock = new SystemClock(-5 * MINUTE);
    cleanUp(
      () => clock.remove(),
      () => disk.remove(),
      () => postgres.remove(),
    );
    await postgres.create();
    const env = await disk.createDatabase(postgres.url);
    const link = await new Cutter(postgres, confirmsCommit).start();
    const notices = new Notices(env.DATABASE_URL);
    const sending = await notices.start();
    // One node meets the database's failures directly. The other has a bad link and a wrong clock.
    const relayed = `${link.reroute(env.DATABASE_URL)}?${SHORT_SILENCE}`;
    const unsound = new ServerNode({ ...sending, DATABASE_URL: relayed, ...clock.env });
    const nodes = [new ServerNode({ ...sending, ...env }), unsound];
    const crowd = new Crowd(nodes, SEED, { clock: CLOCK, timeoutMs: 5 * SECOND, thinkMs: 500 });
    cleanUp(
      () => notices.close(),
      () => link.close(),
      () => Promise.all(nodes.map((node) => node.close())),
      () => crowd.abandon(),
    );
    await Promise.all(nodes.flatMap((node) => [node.front.start(), node.start()]));
    await disk.prepare();
    const competitions = new Competitions(crowd, notices, SEED);
    await Promise.all([crowd.gather(), competitions.prepare()]);
    const [players, rivals] = [crowd.players, competitions.players];
    const bridge = new Bridge(crowd);
    const notified = [...players, ...rivals].filter((_, index) => index % 2 === 0);
    await Promise.all([
      // Its owner is among those who never let it in.
      bridge.prepare(players[3], [players[0], rivals[4], rivals[5]]),
      ...notified.map((player) => notices.subscribe(crowd, player)),
    ]);
    void notices.keepHurrying();
    await crowd.start(() => Promise.all([competitions.play(), bridge.play(players.slice(1, 3))]));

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

    const began = performance.now();
    await crowd.endure(async () => {
      for (let round = 0, left = FAULTS; left > 0; round++) {
        const kinds = ROUNDS[round % ROUNDS.length].slice(0, left);
        left -= kinds.length;
        competitions.share = 1 - left / FAULTS;
        await crowd.rush(() => Promise.all([crowd.progress(30), crowd.everyTableMoves()]));
        await Promise.all([
          // Faults strike at full speed. Slow play while they mend keeps a long run's audit small.
          crowd.rush(() => sleep(Math.max(...DELAYS_MS))),
          ...kinds.map(async (kind) => {
            const node = pick(nodes);
            // A cut is laid in wait at once, so that the crashes fall among its retries.
            await sleep(kind.endsWith('cut') ? 0 : pick(DELAYS_MS));
            await faults[kind](node);
            happened[kind]++;
          }),
        ]);
        if ((round + 1) % REPORT_EVERY === 0) {
          const seconds = Math.round((performance.now() - began) / SECOND);
          say(`${FAULTS - left} faults in ${seconds} s, ${crowd.moves} moves, ${disk.toString()}`);
        }
      }
      await crowd.rush(() => crowd.progress(60));
    });
    await notices.drained();
    await bridge.catchUp();

    const tally = Object.entries(happened).map(([kind, count]) => `${count} ${kind}`);
    say(`${FAULTS} faults: ${tally.join(', ')}`);
    say(`${crowd.toString()}, ${competitions.toString()}`);
    const { outages, games } = await audit(crowd, nodes, env, competitions);
    say(`${outages.length} outages given back, and no game lost on time`);
    say(auditNotices(notices, games, competitions));
    say(auditBridge(bridge));
    expect(outages.length).toBeGreaterThanOrEqual(happened['disk full'] + happened['read-only']);
    expect(unsound.logged('warn').join('\n')).toMatch(/clock/i);
    expect(Object.keys(happened).filter((kind) => happened[kind] === 0)).toEqual([]);
    expect(crowd.retries).toBeGreaterThanOrEqual(happened['reply cut']);
    expect(competitions.challenges.length).toBeGreaterThan(0);
    expect(crowd.slowest503).toBeGreaterThan(0);
  },
  90_000 + FAULTS * 8_000,
);
