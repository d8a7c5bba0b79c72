import { keptStore } from '../lib/store';

const SIGN_IN_TIME_MS = 15 * 60_000;

/** A Join pressed while signed out. It is not in the address, where a link could carry it. */
const pending = keptStore<{ id: string; until: number }>('flotilla.pending-join');

export const keepJoin = (id: string): void =>
  pending.set({ id, until: Date.now() + SIGN_IN_TIME_MS });

/** Forgets a Join of this game or tournament, and says whether one was still wanted. */
export function takeJoin(id: string): boolean {
  const join = pending.get();
  if (join?.id !== id) return false;
  pending.set(null);
  return Date.now() < join.until;
}
