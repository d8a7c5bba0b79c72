import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';

const FOLDER = join(__dirname, '..', 'fixtures', 'releases');

/** The name of every release that scripts/freeze-release.js has frozen. */
export const RELEASES = readdirSync(FOLDER).filter((name) => !name.startsWith('.'));

export const frozenPath = (release: string, file: string) => join(FOLDER, release, file);

export const frozenFile = (release: string, file: string) =>
  brotliDecompressSync(readFileSync(frozenPath(release, `${file}.br`)));

export const frozenJson = (release: string, file: string) =>
  JSON.parse(frozenFile(release, file).toString());
