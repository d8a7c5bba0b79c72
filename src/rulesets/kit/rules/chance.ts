import { createHmac } from 'node:crypto';
import { type Random, sha256 } from '../../../platform/primitives/random';
import type { Pair } from './seat';

export interface Chance {
  /** Draw `n` of the game's committed sequence: 32 bytes that anyone can check afterwards. */
  draw(n: number): Uint8Array;
  /** Private randomness, for secrets and salts. It never comes from the committed seed. */
  readonly random: Random;
}

export const SEED_BYTES = 32;

/** A player's own part in the draws. With a colon in it, two different pairs could draw the same. */
export const ENTROPY = /^[A-Za-z0-9_-]{0,64}$/;

export const seedCommitment = (seed: string): string => sha256(Buffer.from(seed, 'hex'));

export function committedDraw(
  seed: string,
  gameId: string,
  entropy: Pair<string>,
  n: number,
): Uint8Array {
  return createHmac('sha256', Buffer.from(seed, 'hex'))
    .update(`${gameId}:${entropy[0]}:${entropy[1]}:${n}`)
    .digest();
}
