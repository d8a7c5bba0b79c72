import { keptStore, useStore } from '../lib/store';
import type { components } from './generated/schema';

type Player = components['schemas']['Player'];

export interface Session {
  readonly player: Player;
  readonly token: string;
  /** What signing out revokes. */
  readonly tokenId: string | null;
}

export const session = keptStore<Session>('flotilla.session');

export function useSession(): { player: Player | null } {
  return { player: useStore(session)?.player ?? null };
}
