// node scripts/ensure.js [install] [generate] [types] [web] [build]
// What stands between a fresh clone and a running server. Each step is skipped when its result is
// up to date. This file runs before anything is installed, so it uses only Node's own modules.
const { spawnSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const { join, sep } = require('node:path');

const root = join(__dirname, '..');
const CLIENT = join('src', 'platform', 'database', 'generated');
const API_TYPES = join('web', 'src', 'api', 'generated');

/** The versions of `engines`: those that can `require` an ES module, as Prisma's generator does. */
function checkNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  console.error(`Flotilla needs Node 20.19, or 22.12 or later. This is ${process.versions.node}.`);
  process.exit(1);
}

function install() {
  if (isInstalled()) return;
  console.error('Installing dependencies...');
  // Building needs the dev dependencies even when NODE_ENV is production. No package needs its
  // install script: those only download engines that go unused, or report telemetry.
  const args = ['install', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  const npm = process.env.npm_execpath;
  if (npm?.endsWith('npm-cli.js')) run(process.execPath, [npm, ...args]);
  else run('npm', args, { shell: process.platform === 'win32' });
}

/** An upgrade from release 0.1.0 leaves its Prisma client behind, to be compiled and linted. */
function removeOldClient() {
  const folder = join(root, 'src', 'database');
  fs.rmSync(join(folder, 'generated'), { recursive: true, force: true });
  if (fs.existsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}

function generate() {
  removeOldClient();
  refresh(CLIENT, ['prisma/schema.prisma', 'package-lock.json'], () => {
    console.error('Generating the Prisma client...');
    // Generating never runs the schema engine, but would download it unless some file is named.
    const offline = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
    runTool('prisma/build/index.js', ['generate', '--no-hints'], offline);
  });
}

function types() {
  refresh(API_TYPES, ['openapi.json', 'package-lock.json'], () => {
    const output = ['--output', join(API_TYPES, 'schema.d.ts')];
    // Otherwise a request's field with a default would be typed as required.
    const options = ['--default-non-nullable', 'false'];
    runTool('openapi-typescript/bin/cli.js', ['openapi.json', ...output, ...options]);
  });
}

function web() {
  types();
  // The client imports the rulesets' pure rules.
  refresh(join('dist', 'web', 'client'), ['web', 'src/rulesets', 'package-lock.json'], () => {
    console.error('Building the web client...');
    // Any other NODE_ENV, such as a test run's, would make a development build.
    runTool('vite/bin/vite.js', ['build', 'web', '--logLevel', 'warn'], { NODE_ENV: 'production' });
  });
}

function build() {
  generate();
  refresh('dist', ['src', 'tsconfig.json', 'package-lock.json'], () => {
    console.error('Building...');
    fs.rmSync(join(root, 'dist'), { recursive: true, force: true });
    runTool('typescript/bin/tsc', []);
  });
  web();
}

/** Whether every package of the lockfile is there in its version, other platforms' ones aside. */
function isInstalled() {
  const locked = readJson('package-lock.json')?.packages;
  if (!locked) return false;
  return Object.entries(locked).every(([folder, { version, optional }]) => {
    if (folder === '') return true;
    const found = readJson(join(folder, 'package.json'));
    return found ? found.version === version : optional;
  });
}

/** Makes the `output` folder unless it was last made from inputs with the same contents. */
function refresh(output, inputs, make) {
  const stamp = join(root, output, '.inputs');
  const digest = digestOf(inputs);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === digest) return;
  fs.rmSync(stamp, { force: true });
  make();
  fs.writeFileSync(stamp, digest);
}

function digestOf(inputs) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesUnder).sort()) {
    hash.update(`${file.replaceAll(sep, '/')}\0`).update(fs.readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

function filesUnder(path) {
  const stats = fs.statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return fs.readdirSync(join(root, path)).flatMap((name) => filesUnder(join(path, name)));
}

function readJson(file) {
  try {
    return JSON.parse(fs.readFileSync(join(root, file), 'utf8'));
  } catch {
    return null;
  }
}

function runTool(script, args, env = {}) {
  const options = { env: { ...process.env, ...env } };
  run(process.execPath, [join(root, 'node_modules', script), ...args], options);
}

/** Output goes to stderr, which leaves stdout to the server's log. */
function run(command, args, options) {
  const result = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (result.error) console.error(`Cannot run ${command}: ${result.error.message}`);
  if (result.status !== 0) process.exit(result.status ?? 1);
}

checkNode();
const steps = { install, generate, types, web, build };
for (const name of process.argv.slice(2)) steps[name]();
