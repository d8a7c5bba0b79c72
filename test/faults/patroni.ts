import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { runOn } from '../support/database';
import { freePort } from '../support/loopback';
import { findProgram } from '../support/needs';
import { eventually } from './eventually';
import { ownedFolder, OWNER, postgresBin, primaryAmong } from './postgres';

const DEPLOY = join(__dirname, '..', '..', 'deploy', 'patroni');
const PASSWORD = randomUUID();

/** The three hosts of deploy/patroni, with a loopback port in place of each address in its files. */
export class PatroniCluster {
  private readonly ports = new Map<string, number>();
  private readonly hosts = [1, 2, 3].map((number) => new Host(number, this.ports));

  /** Gives the `DATABASE_URL` of a new database, with an owner who is no superuser. */
  async start() {
    for (const { number } of this.hosts) {
      for (const port of [2379, 2380, 5432, 8008]) {
        this.ports.set(`10.0.0.${number}:${port}`, await freePort());
      }
    }
    for (const host of this.hosts) host.startEtcd();
    for (const host of this.hosts) host.startPatroni();
    const { primary } = await this.whole();
    const admin = `postgresql://postgres:${PASSWORD}@127.0.0.1:${primary.port(5432)}/postgres`;
    await runOn(admin, `CREATE USER flotilla PASSWORD '${PASSWORD}'`);
    await runOn(admin, 'CREATE DATABASE flotilla OWNER flotilla');
    const ports = this.hosts.map((host) => host.port(5432));
    return primaryAmong(ports, new URL(`postgresql://flotilla:${PASSWORD}@any/flotilla`));
  }

  /** Waits for a primary that streams to two standbys, one of which Patroni holds synchronous. */
  whole() {
    return eventually(async () => {
      const [primary, standby] = await Promise.all([this.find('/primary'), this.find('/sync')]);
      const { replication } = await (await primary.ask('/patroni')).json();
      const streaming = replication.filter(({ state }) => state === 'streaming');
      return streaming.length === 2 && { primary, standby };
    }, 1000);
  }

  async remove() {
    await Promise.all(this.hosts.map((host) => host.remove()));
  }

  private find(role: string) {
    return Promise.any(
      this.hosts.map(async (host) => ((await host.ask(role)).ok ? host : Promise.reject())),
    );
  }
}

export class Host {
  private readonly folder = ownedFolder();
  private etcd?: ChildProcess;
  private patroni?: ChildProcess;

  constructor(
    readonly number: number,
    private readonly ports: Map<string, number>,
  ) {}

  get name() {
    return `db${this.number}`;
  }

  port(usual: number) {
    return this.ports.get(`10.0.0.${this.number}:${usual}`);
  }

  startEtcd() {
    this.etcd = this.launch('etcd', [], { ETCD_DATA_DIR: join(this.folder, 'etcd') });
  }

  startPatroni() {
    // The servers' owner may not be able to read the checkout.
    copyFileSync(join(DEPLOY, 'patroni.yml'), join(this.folder, 'patroni.yml'));
    this.patroni = this.launch('patroni', ['patroni.yml'], {
      PATRONI_POSTGRESQL_BIN_DIR: postgresBin(),
      PATRONI_POSTGRESQL_DATA_DIR: join(this.folder, 'data'),
      PATRONI_POSTGRESQL_PGPASS: join(this.folder, 'pgpass'),
      PATRONI_SUPERUSER_PASSWORD: PASSWORD,
      PATRONI_REPLICATION_PASSWORD: PASSWORD,
      PATRONI_RESTAPI_PASSWORD: PASSWORD,
    });
  }

  /** Calls Patroni's REST API. */
  ask(path: string, body?: unknown) {
    return fetch(`http://127.0.0.1:${this.port(8008)}${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Basic ${btoa(`patroni:${PASSWORD}`)}` },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
  }

  /** Signals Patroni and every process of its PostgreSQL. */
  signal(signal: NodeJS.Signals) {
    this.patroni?.kill(signal);
    this.signalPostgres(signal);
  }

  signalPostgres(signal: NodeJS.Signals) {
    const file = join(this.folder, 'data', 'postmaster.pid');
    const postmaster = existsSync(file) && parseInt(readFileSync(file, 'utf8'));
    // A killed server leaves the file behind, and its id may have passed to another process.
    if (!postmaster || !processes().some(isServerIn(this.folder, postmaster))) return;
    // Stopped first, so that it starts no child after they are listed.
    process.kill(postmaster, 'SIGSTOP');
    const children = processes().filter(({ parent }) => parent === postmaster);
    for (const { pid } of children) process.kill(pid, signal);
    process.kill(postmaster, signal);
  }

  async remove() {
    const running = [this.patroni, this.etcd].filter(
      (it) => it?.exitCode === null && !it.signalCode,
    );
    const ended = running.map((child) => once(child, 'exit'));
    this.signal('SIGKILL');
    this.etcd?.kill('SIGKILL');
    await Promise.all(ended);
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  private launch(program: string, args: string[], overrides: Record<string, string>) {
    const log = openSync(join(this.folder, `${program}.log`), 'a');
    const env = { PATH: process.env.PATH, ...this.settings(program), ...overrides };
    const options = { ...OWNER, cwd: this.folder, env };
    return spawn(findProgram(program), args, { ...options, stdio: ['ignore', log, log] });
  }

  /** A program's file of settings, edited for this host as its comments say. */
  private settings(program: string) {
    const text = readFileSync(join(DEPLOY, `${program}.env`), 'utf8')
      .replace(/^# This host.+?\n\n/ms, (block) =>
        block.replaceAll('db1', this.name).replaceAll('10.0.0.1', `10.0.0.${this.number}`),
      )
      .replace(/10\.0\.0\.\d:\d+/g, (address) => `127.0.0.1:${this.ports.get(address)}`);
    return parseEnv(text);
  }
}

const isServerIn = (folder: string, id: number) => (it) =>
  it.pid === id && it.command.includes(folder);

function processes() {
  const table = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' });
  return [...table.matchAll(/^ *(\d+) +(\d+) (.*)/gm)].map(([, pid, parent, command]) => ({
    pid: Number(pid),
    parent: Number(parent),
    command,
  }));
}
