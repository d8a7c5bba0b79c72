import { api, unwrap } from './client';
import { session } from './session';

interface Credentials {
  readonly name: string;
  readonly password: string;
}

const TOKEN_LABEL = 'Flotilla web';

const bearing = (token: string): { headers: Record<string, string> } => ({
  headers: { Authorization: `Bearer ${token}` },
});

export async function signUp(body: Credentials): Promise<void> {
  const { player, token } = await unwrap(api.POST('/v1/players', { body }));
  // The reply has no id for the token. The account exists by now, so go on even without one.
  const tokens = await unwrap(api.GET('/v1/me/tokens', bearing(token))).catch(() => null);
  session.set({ player, token, tokenId: tokens?.items[0]?.id ?? null });
}

export async function signIn(credentials: Credentials, revokeOldest: boolean): Promise<void> {
  const body = { ...credentials, label: TOKEN_LABEL, revokeOldest };
  const { id, token } = await unwrap(api.POST('/v1/tokens', { body }));
  const player = await unwrap(api.GET('/v1/me', bearing(token)));
  session.set({ player, token, tokenId: id });
}

/** This browser forgets the token at once, even if the server cannot be told to revoke it. */
export async function signOut(): Promise<void> {
  const ended = session.get();
  session.set(null);
  if (!ended?.tokenId) return;
  const params = { path: { id: ended.tokenId } };
  await api.DELETE('/v1/me/tokens/{id}', { params, ...bearing(ended.token) }).catch(() => null);
}
