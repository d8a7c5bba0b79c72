// Fails on a test file that no Jest project would run.
const { execFileSync } = require('node:child_process');
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..');
const outputOf = (command, ...args) => execFileSync(command, args, { cwd: root, encoding: 'utf8' });

const jest = require.resolve('jest/bin/jest');
const inProjects = new Set(JSON.parse(outputOf(process.execPath, jest, '--listTests', '--json')));
const strays = outputOf('git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
  .split('\0')
  .filter((file) => /\.(test|spec)\.[^/]+$/.test(file))
  .filter((file) => existsSync(join(root, file)) && !inProjects.has(join(root, file)));

for (const file of strays) console.error(`${file} is in no project of test/projects.js.`);
if (strays.length > 0) process.exit(1);
console.log(`All ${inProjects.size} test files are in a project.`);
