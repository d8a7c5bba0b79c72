import { sha256 } from '../../../platform/primitives/random';
import { drawFleet } from './fleet';
import type { Ship } from './types';

// Apart from fleet.ts, which the web client imports and so cannot use node:crypto.

export const SALT_BYTES = 16;

export const fleetCommitment = (ships: readonly Ship[], salt: string): string =>
  sha256(`${salt}:${drawFleet(ships, '1', '0')}`);
