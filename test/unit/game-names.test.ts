import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { RULESET_IDS, rulesetOf } from '../../src/rulesets/rules';

const ALLOWED = 5;

const REGISTRIES = /^(src\/rulesets\/(rules|bots|server)|web\/src\/rulesets\/registry)\.ts$/;
const OWN_FOLDERS = new RegExp(`^(web/)?src/rulesets/(${RULESET_IDS.join('|')})/`);

// An id may stand inside a longer name, as in `LADYA_STATE` or `narrateLadya`, but not inside a word.
const NAMES = RULESET_IDS.flatMap((id) => [id, rulesetOf(id).name, rulesetOf(id).russianName]);
const NAMED = new RegExp(`(?<!\\p{L})(${NAMES.join('|')})s?(?!\\p{L})`, 'iu');
const namesAGame = (text: string) => NAMED.test(text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2'));

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).replaceAll('\\', '/'));

it(`names a game in at most ${ALLOWED} files outside the games' folders and the registries`, () => {
  const naming = ['src', 'web/src']
    .flatMap(filesUnder)
    .filter((file) => !file.includes('/generated/'))
    .filter((file) => !REGISTRIES.test(file) && !OWN_FOLDERS.test(file))
    .filter((file) => namesAGame(readFileSync(file, 'utf8')));
  // This one must, for the exports that it has promised.
  expect(naming).toContain('src/engine/index.ts');
  expect(naming.length > ALLOWED ? naming : []).toEqual([]);
});
