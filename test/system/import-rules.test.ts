import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const cwd = join(__dirname, '..', '..');

// The importing file, what it imports, and ESLint's complaint, if any.
const IMPORTS: [string, string, RegExp][] = [
  ['src/platform/http/a.ts', '../../engine/game', /Imports run/],
  ['src/store/log/a.ts', '../../modules/games', /Imports run/],
  ['src/rulesets/ladya/api/a.ts', '../../../engine/game', /Imports run/],
  ['src/modules/moves/a.ts', '../games', /^$/],
  ['src/modules/moves/a.ts', '../games/games.dto', /only the index of: games/],
  ['src/modules/games/a.ts', '../moves', /only the index of: players/],
  ['src/rulesets/ladya/rules/a.ts', '../../battleship/rules/cell', /only itself and the kit/],
  ['src/rulesets/kit/rules/a.ts', '../../rules', /only itself and the kit/],
  ['src/engine/a.ts', '../platform/primitives/duration', /^$/],
  ['src/engine/a.ts', '../platform/runtime/log', /only pure code/],
  ['src/rulesets/ladya/bots/a.ts', '../../../platform/runtime/log', /only pure code/],
  ['src/rulesets/ladya/rules/a.ts', 'node:fs', /pure/],
  ['src/tools/backup/a.ts', '@nestjs/common', /without Nest/],
  ['web/src/lib/a.ts', '../api/client', /Imports run/],
  ['web/src/features/game/a.tsx', '../game-list', /game may import only the index of/],
  ['web/src/api/a.ts', '../../../src/engine/game', /pure rules/],
];

test('ESLint refuses the imports that the tables forbid', () => {
  const script = join(__dirname, 'lint-imports.mjs');
  const output = execFileSync(process.execPath, [script, JSON.stringify(IMPORTS)], { cwd });
  expect(JSON.parse(output.toString())).toEqual(
    IMPORTS.map(([, , complaint]) => expect.stringMatching(complaint)),
  );
});

test('a folder that the tables do not name stops ESLint', () => {
  const root = mkdtempSync(join(tmpdir(), 'flotilla-imports-'));
  mkdirSync(join(root, 'web', 'src'), { recursive: true });
  mkdirSync(join(root, 'src', 'modules', 'stowaway'), { recursive: true });
  const code = "import('./imports.config.mjs').then((it) => it.importZones(process.argv[1]))";
  const { stderr } = spawnSync(process.execPath, ['-e', code, root], { cwd, encoding: 'utf8' });
  rmSync(root, { recursive: true });
  expect(stderr).toContain('Name src/modules/stowaway in imports.config.mjs.');
});
