const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const { rmSync, statSync } = require('node:fs');
const { createServer } = require('node:net');
const { join } = require('node:path');

/** A streaming standby of the server that scripts/with-postgres.sh started, in the same folder. */
async function startStandby() {
  const { TEST_DATABASE_URL, TEST_POSTGRES_BIN, TEST_POSTGRES_FOLDER: folder } = process.env;
  const { uid, gid } = statSync(folder);
  const data = join(folder, 'standby');
  const run = (program, ...args) =>
    execFileSync(join(TEST_POSTGRES_BIN, program), [...args, '-D', data], {
      uid,
      gid,
      cwd: '/',
    });
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');

  run('pg_basebackup', '-d', TEST_DATABASE_URL, '-R', '-c', 'fast', '--no-sync');
  const options = `-h 127.0.0.1 -p ${port} -k ${folder} -c hot_standby_feedback=on`;
  run('pg_ctl', 'start', '-o', options, '-l', join(folder, 'standby.log'));
  const stop = () => {
    run('pg_ctl', 'stop', '--mode=immediate');
    rmSync(data, { recursive: true });
  };
  process.once('exit', stop);
  return {
    urlFor: (primaryUrl) => Object.assign(new URL(primaryUrl), { port }).href,
    stop() {
      process.off('exit', stop);
      stop();
    },
  };
}

module.exports = { startStandby };
