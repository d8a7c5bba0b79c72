const fs = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { Connection } = require('../support/connection');
const { startNode } = require('../support/node');
const { takeTurns } = require('./against');
const { load, TABLES } = require('./load');

const NO_SYNC = `--require ${JSON.stringify(require.resolve('../support/no-sync'))}`;

/** A node at its second start, with the players that it got in its first. */
async function onEmbedded(name, env = {}) {
  const DATA_DIR = fs.mkdtempSync(join(tmpdir(), 'flotilla-bench-'));
  const first = await startNode({ DATA_DIR, ...env });
  const connection = new Connection(first.url);
  const players = [];
  for (let index = 0; index < 2 * TABLES; index++) {
    const account = { name: `table${index}`, password: 'correct horse' };
    players.push(await connection.post(null, '/v1/players', account));
  }
  connection.close();
  await first.stop();
  const node = await startNode({ DATA_DIR, ...env });
  console.log(
    `${name}: ready in ${node.readyMs.toFixed(0)} ms; the first time, ${first.readyMs.toFixed(0)} ms`,
  );
  const remove = () => node.stop().then(() => fs.rmSync(DATA_DIR, { recursive: true }));
  return { node, players, remove };
}

async function embedded() {
  const { node, players, remove } = await onEmbedded('The embedded database');
  const { summary } = await load(node, players);
  console.log(`  ${summary}, ${node.residentMb().toFixed(0)} MB resident`);
  await remove();
}

/** What it costs the embedded database to survive a power cut. */
async function syncing() {
  const sides = [
    await onEmbedded('Synced'),
    await onEmbedded('Not synced', { NODE_OPTIONS: NO_SYNC }),
  ];
  await takeTurns(sides, 'no syncing');
  await Promise.all(sides.map(({ remove }) => remove()));
}

module.exports = { embedded, syncing };
