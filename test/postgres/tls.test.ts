import { execFileSync } from 'node:child_process';
import { chmodSync, chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Connection } from '../../src/platform/database/connection';
import { postgresAt } from '../../src/platform/database/postgres';
import { runOn } from '../support/database';
import { freePort } from '../support/loopback';
import { findProgram } from '../support/needs';
import { refusal } from '../support/open-database';

const NOBODY = 65534;
const folder = mkdtempSync(join(tmpdir(), 'flotilla-tls-'));
const CERT = join(folder, 'server.crt');
// PostgreSQL refuses to run as root.
const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
let port: number;

function run(program: string, args: string) {
  const bin = process.env.TEST_POSTGRES_BIN;
  const path = bin && program !== 'openssl' ? join(bin, program) : findProgram(program);
  execFileSync(path, args.split(' '), { ...owner, cwd: folder, stdio: 'pipe' });
}

/** Each user's name says how the server lets them in. */
const RULES = `
  local all all trust
  hostssl all tls all scram-sha-256
  hostnossl all plain all scram-sha-256
  host all either all scram-sha-256
  host all cleartext all password
  host all trusted all trust
  hostssl all localhost all cert`;

beforeAll(async () => {
  port = await freePort();
  if (owner) chownSync(folder, owner.uid, owner.gid);
  run(
    'openssl',
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout server.key -out server.crt',
  );
  chmodSync(join(folder, 'server.key'), 0o600);
  run('initdb', '-D data -U admin -E UTF8 --locale=C --no-sync');
  writeFileSync(join(folder, 'data', 'pg_hba.conf'), RULES);
  writeFileSync(
    join(folder, 'data', 'postgresql.auto.conf'),
    `listen_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = '${folder}'\nssl = on
     ssl_cert_file = '${CERT}'\nssl_ca_file = '${CERT}'\nssl_key_file = '../server.key'`,
  );
  run('pg_ctl', 'start -w -D data -l log');
  const users = ['tls', 'plain', 'either', 'cleartext', 'trusted', 'localhost'];
  await runOn(
    `postgres://admin@/postgres?host=${folder}&port=${port}`,
    users.map((user) => `CREATE USER ${user} PASSWORD 'secret'`).join(';'),
  );
});

afterAll(() => {
  run('pg_ctl', 'stop -D data -m immediate');
  rmSync(folder, { recursive: true });
});

/** The certificate names localhost, and not 127.0.0.1. */
const urlOf = (user: string, parameters: string) =>
  `postgres://${user}:secret@127.0.0.1:${port}/postgres?${parameters.replaceAll('FOLDER', folder).replaceAll('CERT', CERT)}`;

async function outcome(user: string, parameters: string) {
  const backend = postgresAt(urlOf(user, parameters));
  const client = new Connection(backend.poolConfig);
  try {
    await client.connect();
    const { rows } = await client.query('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()');
    return rows[0].ssl ? 'encrypted' : 'in the clear';
  } catch (error) {
    return `refused: ${error.message}`;
  } finally {
    await Promise.all([client.end(), backend.close()]);
  }
}

const NAMED = 'host=localhost&hostaddr=127.0.0.1';

it.each([
  ['either', '', 'encrypted'],
  ['plain', '', 'in the clear'],
  ['either', 'sslmode=disable', 'in the clear'],
  ['tls', 'sslmode=disable', 'refused: no pg_hba.conf entry'],
  ['either', 'sslmode=allow', 'in the clear'],
  ['tls', 'sslmode=allow', 'encrypted'],
  ['either', 'sslmode=prefer', 'encrypted'],
  ['plain', 'sslmode=prefer', 'in the clear'],
  ['either', 'sslmode=require', 'refused: self-signed'],
  ['either', 'sslmode=require&uselibpqcompat=true', 'encrypted'],
  ['plain', 'sslmode=require&uselibpqcompat=true', 'refused: no pg_hba.conf entry'],
  ['either', `sslmode=require&sslrootcert=CERT&${NAMED}`, 'encrypted'],
  ['either', 'sslmode=verify-ca', 'refused: self-signed'],
  ['either', 'sslmode=verify-ca&sslrootcert=CERT', 'encrypted'],
  ['either', 'sslmode=verify-full&sslrootcert=CERT', 'refused: Hostname/IP does not match'],
  ['either', `sslmode=verify-full&sslrootcert=CERT&${NAMED}`, 'encrypted'],
  ['either', `sslrootcert=system&${NAMED}`, 'refused: self-signed'],
  ['either', 'sslmode=no-verify', 'encrypted'],
  ['either', 'ssl=true', 'refused: self-signed'],
  ['either', 'sslmode=require&sslaccept=accept_invalid_certs', 'encrypted'],
  ['either', `sslcert=CERT&sslaccept=strict&${NAMED}`, 'encrypted'],
  ['localhost', 'sslmode=no-verify&sslcert=CERT&sslkey=FOLDER/server.key', 'encrypted'],
  ['either', 'host=FOLDER&sslmode=require', 'in the clear'],
  ['either', 'channel_binding=require', 'encrypted'],
  ['plain', 'channel_binding=prefer', 'in the clear'],
  ['plain', 'channel_binding=require', 'refused: channel_binding=require'],
  ['cleartext', 'channel_binding=require', 'refused: channel_binding=require'],
  ['trusted', 'channel_binding=require', 'refused: channel_binding=require'],
])('the user %s with ?%s is %s', async (user, parameters, expected) => {
  expect(await outcome(user, parameters)).toContain(expected);
});

it("trusts the system's authorities with sslrootcert=system", async () => {
  const { restore } = jest.replaceProperty(process, 'env', { SSL_CERT_FILE: CERT });
  expect(await outcome('tls', `sslrootcert=system&${NAMED}`).finally(restore)).toBe('encrypted');
});

it('names both ways out when it refuses a self-signed certificate', async () => {
  expect(await refusal({ DATABASE_URL: urlOf('tls', 'sslmode=require') })).toMatch(
    /^Cannot trust .*sslrootcert.*uselibpqcompat=true/,
  );
});
