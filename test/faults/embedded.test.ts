import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { randomItem, seededRandom } from '../../src/platform/primitives/random';
import { audit } from './audit';
import { Crowd } from './crowd';
import { ServerNode } from './node';

const KILLS = Math.max(2, Math.round(Number(process.env.FAULTS ?? 0) / 20));
const SEED = process.env.FAULT_SEED ?? 'flotilla';

let folder: string, node: ServerNode, crowd: Crowd;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'flotilla-faults-'));
  node = new ServerNode({ DATA_DIR: folder });
  crowd = new Crowd([node], SEED);
  await node.front.start();
});

afterAll(async () => {
  crowd.abandon();
  await node.close();
  await rm(folder, { recursive: true, force: true });
});

async function killWhenThereIs(path: string) {
  const life = node.launch();
  while (!existsSync(join(folder, path)) && life.stderr === '') await sleep(2);
  expect(await node.stop('SIGKILL')).toBeNull();
  expect(life.stdout + life.stderr).not.toContain('is listening');
}

it(
  `loses nothing on the embedded database, killed in its first start and ${KILLS} times in play`,
  async () => {
    // While its files are being written, and then before it has its tables.
    await killWhenThereIs('postgres.new/base');
    await killWhenThereIs('postgres');
    await node.start();
    await crowd.start();

    const random = seededRandom(SEED);
    await crowd.endure(async () => {
      for (let kill = 0; kill < KILLS; kill++) {
        await crowd.progress(randomItem(random, [20, 30, 40, 50]));
        await node.front.cutNext();
        await sleep(randomItem(random, [0, 5, 10, 20, 40]));
        expect(await node.stop('SIGKILL')).toBeNull();
        await node.start();
      }
      await crowd.progress(60);
    });

    process.stdout.write(`Embedded, ${KILLS} kills in play: ${crowd.toString()}\n`);
    await audit(crowd, [node], { DATA_DIR: folder });
    expect(crowd.retries).toBeGreaterThanOrEqual(KILLS);
  },
  120_000 + KILLS * 15_000,
);
