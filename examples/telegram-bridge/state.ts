// All that the bridge remembers, in one file that only its owner can read: it holds tokens.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { Language } from './words.js';

const { STATE_FILE = 'state.json' } = process.env;

export interface Link {
  chatId: number;
  playerId: string;
  token: string;
  language: Language;
}

export const state: { cursor?: string; links: Record<number, Link> } = existsSync(STATE_FILE)
  ? JSON.parse(readFileSync(STATE_FILE, 'utf8'))
  : { links: {} };

/** A crash leaves the old file or the new one, never half of either. */
export function save(): void {
  writeFileSync(`${STATE_FILE}.new`, JSON.stringify(state), { mode: 0o600, flush: true });
  renameSync(`${STATE_FILE}.new`, STATE_FILE);
}
