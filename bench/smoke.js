// npm run bench:smoke
// Runs every part of every benchmark at a tiny size, and fails if one throws. The figures mean nothing.
const { execFile } = require('node:child_process');
const { readdirSync } = require('node:fs');
const { devNull } = require('node:os');
const { basename, join } = require('node:path');
const { promisify } = require('node:util');

const benchmarks = readdirSync(__dirname).filter(
  (name) => name.endsWith('.js') && name !== basename(__filename),
);
const node = (...args) => [process.execPath, ...args];
const commands = [
  // Each has a PostgreSQL of its own, since two may seed the same database.
  ...benchmarks.map((name) => ['scripts/with-postgres.sh', ...node(`bench/${name}`)]),
  node('scripts/tune-battleship.js', 'shots', '3', devNull),
  node('scripts/tune-battleship.js', 'race', '3', devNull),
  node('scripts/train-ladya.js', '3', devNull),
];
const options = {
  cwd: join(__dirname, '..'),
  env: { ...process.env, BENCH_SMOKE: '1' },
  timeout: 300_000,
};

async function runRest() {
  for (let command; (command = commands.shift());) {
    const [program, ...args] = command;
    try {
      const { stdout, stderr } = await promisify(execFile)(program, args, options);
      console.log(`${args.find((arg) => arg.endsWith('.js'))}\n${stdout}${stderr}`);
    } catch (error) {
      console.error(`${error.stdout}${error.message}`);
      process.exitCode = 1;
    }
  }
}

// Two at a time, as each spends much of its time waiting.
runRest();
runRest();
