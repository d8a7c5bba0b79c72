import { keptStore, useStore } from '../lib/store';
import { BASE_PATH } from './base-path';
import type { components } from './generated/schema';

type Player = components['schemas']['Player'];

export interface Session {
  readonly player: Player;
  readonly token: string;
  /** What signing out revokes. */
  readonly tokenId: string | null;
}

// Servers under two paths of one site share its storage, and must not get each other's tokens.
export const session = keptStore<Session>(`flotilla.session${BASE_PATH}`);

export function useSession(): { player: Player | null } {
  return { player: useStore(session)?.player ?? null };
}
