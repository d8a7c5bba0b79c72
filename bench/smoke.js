// npm run bench:smoke
// Runs every part of every benchmark at a tiny size, and fails if one throws. The figures mean nothing.
const { spawnSync } = require('node:child_process');
const { readdirSync } = require('node:fs');
const { devNull } = require('node:os');
const { basename, join } = require('node:path');

const benchmarks = readdirSync(__dirname).filter(
  (name) => name.endsWith('.js') && name !== basename(__filename),
);
const commands = [
  ...benchmarks.map((name) => [`bench/${name}`]),
  ['scripts/tune-battleship.js', 'shots', '3', devNull],
  ['scripts/tune-battleship.js', 'race', '3', devNull],
  ['scripts/train-ladya.js', '3', devNull],
];

for (const command of commands) {
  console.log(`\n${command[0]}`);
  const { status, error } = spawnSync(process.execPath, command, {
    cwd: join(__dirname, '..'),
    env: { ...process.env, BENCH_SMOKE: '1' },
    stdio: 'inherit',
    timeout: 300_000,
  });
  if (status !== 0) {
    console.error(`${command[0]} failed. ${error?.message ?? ''}`);
    process.exitCode = 1;
  }
}
