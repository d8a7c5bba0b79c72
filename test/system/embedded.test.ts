import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { createEmbedded } from '../support/database';
import { open, refusal } from '../support/open-database';

let folder: string;
let writer: ChildProcess | undefined;

function startWriter(dataDir: string) {
  return (writer = spawn(process.execPath, [join(__dirname, 'writer.js'), dataDir], {
    stdio: ['ignore', 'pipe', 'inherit'],
  }));
}

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'flotilla-embedded-'));
});
afterEach(async () => {
  writer?.kill('SIGKILL');
  await rm(folder, { recursive: true, force: true });
});

it('keeps a second server out, and every acknowledged commit through kill -9', async () => {
  const { env, drop } = await createEmbedded();
  try {
    const child = startWriter(env.DATA_DIR);
    const closed = once(child, 'close');
    await symlink(env.DATA_DIR, join(folder, 'alias'), 'junction');
    let acknowledged = 0;
    for await (const line of createInterface(child.stdout)) {
      acknowledged = Number(line);
      if (acknowledged !== 200) continue;
      expect(await refusal(env)).toContain('is in use by another Flotilla server');
      expect(await refusal({ DATA_DIR: join(folder, 'alias') })).toContain('is in use');
      child.kill('SIGKILL');
    }
    expect(await closed).toEqual([null, 'SIGKILL']);

    const database = await open(env);
    const rows = await database
      .query('SELECT count(*) FROM notes WHERE id <= $1', [acknowledged])
      .finally(() => database.close());
    expect(rows).toEqual([{ count: acknowledged }]);
  } finally {
    await drop();
  }
});

it('starts in a long path after its first start was killed half way', async () => {
  const dataDir = join(folder, 'морской бой '.repeat(5) + '#1', 'x'.repeat(100));
  const child = startWriter(dataDir);
  const closed = once(child, 'close');
  while (!existsSync(join(dataDir, 'postgres.new', 'base')) && child.exitCode === null) {
    await setTimeout(5);
  }
  child.kill('SIGKILL');
  expect(await closed).toEqual([null, 'SIGKILL']);
  expect(existsSync(join(dataDir, 'postgres'))).toBe(false);

  // Of two that start at once, exactly one gets the folder.
  const starts = await Promise.allSettled([1, 2].map(() => open({ DATA_DIR: dataDir })));
  const opened = starts.filter((start) => start.status === 'fulfilled').map(({ value }) => value);
  await Promise.all(opened.map((database) => database.close()));
  expect(opened.map((database) => database.embedded)).toEqual([true]);
});

it('vacuums and checkpoints every ten minutes', async () => {
  const { env, drop } = await createEmbedded();
  const setInterval = jest.spyOn(globalThis, 'setInterval');
  const database = await open(env);
  try {
    await database.query('CREATE TABLE notes AS SELECT generate_series(1, 1000) AS id');
    const [{ mark }] = await database.query<{ mark: string }>(
      'SELECT pg_current_wal_insert_lsn() AS mark',
    );
    await database.query('DELETE FROM notes');
    const look = () =>
      database.query(
        `SELECT pg_relation_size('notes') = 0 AS vacuumed, redo_lsn > $1 AS checkpointed
         FROM pg_control_checkpoint()`,
        [mark],
      );
    expect(await look()).toEqual([{ vacuumed: false, checkpointed: false }]);
    const [tick] = setInterval.mock.calls.find(([, delay]) => delay === 600_000)!;
    tick();
    // The one connection serves in order, and each look lets one more statement go first.
    await look();
    expect(await look()).toEqual([{ vacuumed: true, checkpointed: true }]);
  } finally {
    setInterval.mockRestore();
    await database.close();
    await drop();
  }
});

it('names a DATA_DIR that cannot be written', async () => {
  await writeFile(join(folder, 'file'), '');
  const dataDir = join(folder, 'file', 'data');
  expect(await refusal({ DATA_DIR: dataDir })).toContain(`Cannot write to DATA_DIR ${dataDir}: `);
});

it('refuses the files of another PostgreSQL, and lets go of the folder', async () => {
  await mkdir(join(folder, 'postgres'));
  await writeFile(join(folder, 'postgres', 'PG_VERSION'), '17\n');
  for (let attempt = 0; attempt < 2; attempt++) {
    expect(await refusal({ DATA_DIR: folder })).toMatch(/written by PostgreSQL 17, .* embeds/);
  }
});
