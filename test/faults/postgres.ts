import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from 'pg';
import { runOn } from '../support/database';
import { freePort } from '../support/loopback';
import { eventually } from './eventually';

const nobody = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));

/** Who runs the servers, as options for `spawn`. PostgreSQL refuses to run as root. */
export const OWNER =
  process.getuid() === 0
    ? { uid: nobody('-u'), gid: nobody('-g') }
    : { uid: process.getuid(), gid: process.getgid() };

export function ownedFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'flotilla-faults-'));
  chownSync(folder, OWNER.uid, OWNER.gid);
  return folder;
}

/** The folder of PostgreSQL's programs. */
export function postgresBin() {
  const folder = process.env.TEST_POSTGRES_BIN;
  if (folder) return folder;
  throw new Error('TEST_POSTGRES_BIN is not set: put scripts/with-postgres.sh before the command.');
}

/** One address for a database that is on whichever of these ports takes writes. */
export const primaryAmong = (ports: number[], { username, password, pathname }: URL) =>
  `postgresql://${username}:${password}@${ports.map((port) => `127.0.0.1:${port}`).join()}` +
  `${pathname}?target_session_attrs=read-write`;

/** A PostgreSQL server of the test's own, on loopback, to do harm to. */
export class Postgres {
  port = 0;
  private readonly folder = ownedFolder();
  private readonly data = join(this.folder, 'data');
  private password: string = randomUUID();

  get url() {
    return `postgresql://flotilla:${this.password}@127.0.0.1:${this.port}/postgres`;
  }

  async create() {
    const file = join(this.folder, 'password');
    writeFileSync(file, this.password);
    const access = ['--username=flotilla', `--pwfile=${file}`, '--auth=scram-sha-256'];
    await this.run('initdb', ...access, '--encoding=UTF8', '--locale=C', '--no-sync');
    await this.start();
  }

  /** Becomes a standby that `primary` does not wait for. */
  async streamFrom(primary: Postgres) {
    this.password = primary.password;
    const source = `--dbname=${primary.url}`;
    await this.run('pg_basebackup', source, '--write-recovery-conf', '-c', 'fast', '--no-sync');
    await this.start();
  }

  /** Becomes the standby without which `primary` confirms no commit. */
  async follow(primary: Postgres) {
    await this.streamFrom(primary);
    await primary.set('synchronous_standby_names', '*');
    const synchronous = "SELECT FROM pg_stat_replication WHERE sync_state = 'sync'";
    await eventually(async () => (await query(primary.url, synchronous)).length > 0);
  }

  promote() {
    return this.run('pg_ctl', 'promote');
  }

  /** Changes a setting for every session, open ones too. */
  async set(name: string, value: string) {
    await runOn(this.url, `ALTER SYSTEM SET ${name} = '${value}'`);
    await runOn(this.url, 'SELECT pg_reload_conf()');
  }

  /** Stops without a checkpoint, so the next start replays the write-ahead log. */
  crash() {
    return this.run('pg_ctl', 'stop', '--mode=immediate');
  }

  async start() {
    this.port ||= await freePort();
    const options = `--options=-h 127.0.0.1 -p ${this.port} -k ${this.folder}`;
    await this.run('pg_ctl', 'start', options, `--log=${join(this.folder, 'log')}`);
  }

  /** PostgreSQL answers the death of one backend by ending them all, and recovering. */
  async killBackend() {
    const [victim, witness] = [new Client(this.url), new Client(this.url)];
    for (const client of [victim, witness]) await client.on('error', () => {}).connect();
    const recoveryBegan = new Promise((resolve) => witness.on('end', resolve));
    // Its own backend, because another might end, and pass on its id, before the signal.
    const { rows } = await victim.query('SELECT pg_backend_pid() AS pid');
    process.kill(rows[0].pid, 'SIGKILL');
    await recoveryBegan;
    await eventually(() => query(this.url, 'SELECT'));
  }

  async remove() {
    // It may be down already.
    await this.crash().catch(() => {});
    rmSync(this.folder, { recursive: true, force: true });
  }

  private run(program: string, ...args: string[]) {
    const path = join(postgresBin(), program);
    return promisify(execFile)(path, [...args, '--pgdata', this.data], { ...OWNER, cwd: '/' });
  }
}

export async function query(url: string, statement: string) {
  const client = new Client({ connectionString: url, connectionTimeoutMillis: 5_000 });
  await client.on('error', () => {}).connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}
