import { spawn } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './loopback';
import { findProgram } from './needs';

/** PgBouncer in transaction mode, before all the databases of a server. */
export async function startPgBouncer(server: string) {
  const program = findProgram('pgbouncer');
  const folder = mkdtempSync(join(tmpdir(), 'flotilla-pgbouncer-'));
  const url = new URL(server);
  const port = await freePort();
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'users'), `"${url.username}" "${url.password}"\n`);
  const settings = [
    '[databases]',
    `* = host=${url.hostname} port=${url.port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    `auth_file = ${join(folder, 'users')}`,
    'pool_mode = transaction',
    'default_pool_size = 3',
    'server_round_robin = 1',
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  const user = process.getuid?.() === 0 ? ['-u', 'nobody'] : [];
  const bouncer = spawn(program, [...user, join(folder, 'pgbouncer.ini')]);
  await new Promise((up, fail) => {
    bouncer.on('error', fail);
    bouncer.stderr.on('data', (text) => /process up/.test(text) && up(null));
  });
  return {
    /** The same address, by way of the pooler. */
    reroute: (direct: string) => Object.assign(new URL(direct), { port }).href,
    stop() {
      bouncer.kill('SIGKILL');
      rmSync(folder, { recursive: true });
    },
  };
}
