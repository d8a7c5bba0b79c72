import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client } from 'pg';
import { runOn } from '../support/database';

/** The throwaway server of scripts/with-postgres.sh, and never any other. */
export class Postgres {
  readonly url = setting('TEST_DATABASE_URL');
  private readonly folder = setting('TEST_POSTGRES_FOLDER');
  private readonly pgCtl = join(setting('TEST_POSTGRES_BIN'), 'pg_ctl');
  private wentDown = 0;
  private cameUp = 0;

  wasAwaySince(time: number) {
    return this.wentDown > this.cameUp || this.cameUp >= time;
  }

  /** Stops without a checkpoint, so the next start replays the write-ahead log. */
  async crash() {
    this.wentDown = performance.now();
    await this.control('stop', '--mode=immediate');
  }

  async start() {
    // Unlike `start`, this keeps the options of the last start.
    await this.control('restart', '--mode=immediate', `--log=${join(this.folder, 'log')}`);
    await this.answering();
  }

  /** PostgreSQL answers the death of one backend by ending them all, and recovering. */
  async killBackend() {
    const [victim, witness] = [new Client(this.url), new Client(this.url)];
    for (const client of [victim, witness]) await client.on('error', () => {}).connect();
    const recoveryBegan = new Promise((resolve) => witness.on('end', resolve));
    // Its own backend, because another might end, and pass on its id, before the signal.
    const { rows } = await victim.query('SELECT pg_backend_pid() AS pid');
    this.wentDown = performance.now();
    process.kill(rows[0].pid, 'SIGKILL');
    await recoveryBegan;
    await this.answering();
  }

  private async answering() {
    for (const deadline = Date.now() + 60_000; ; await sleep(50)) {
      try {
        await runOn(this.url, 'SELECT');
        this.cameUp = performance.now();
        return;
      } catch (error) {
        if (Date.now() > deadline) throw error;
      }
    }
  }

  private control(...command: string[]) {
    // PostgreSQL refuses to run as root.
    const { uid, gid } = statSync(join(this.folder, 'data'));
    const options = ['--silent', '--wait', '--pgdata', join(this.folder, 'data')];
    return promisify(execFile)(this.pgCtl, [...command, ...options], { uid, gid, cwd: '/' });
  }
}

function setting(name: string) {
  const value = process.env[name];
  if (value) return value;
  throw new Error(
    `${name} is not set. Run: scripts/with-postgres.sh npm test -- --project faults-postgres`,
  );
}
