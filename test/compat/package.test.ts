import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { surfaceOf } from '../../scripts/freeze/surface';
import { frozenPath, RELEASES } from './releases';

const ROOT = join(__dirname, '..', '..');
const today = surfaceOf(ROOT);

describe.each(RELEASES)('release %s', (release) => {
  const released = JSON.parse(readFileSync(frozenPath(release, 'surface.json'), 'utf8'));

  test('flotilla/engine exports its values and types', () => {
    expect(today.engine).toMatchObject(released.engine);
  });

  test('its command and entry points are where they were', () => {
    expect(today).toMatchObject({ bin: released.bin, exports: released.exports });
    const commands = Object.values<string>(released.bin);
    expect(commands.filter((file) => !existsSync(join(ROOT, file)))).toEqual([]);
  });

  test('its migrations are unedited, and come before all others', () => {
    const migrations = Object.entries(released.migrations).sort();
    expect(Object.entries(today.migrations).sort().slice(0, migrations.length)).toEqual(migrations);
  });
});
