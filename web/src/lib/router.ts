import { Store, useStore } from './store';

export interface Route {
  /** All that follows the `#`, such as `/games/01a2?invite=k7`. */
  readonly path: string;
  readonly segments: readonly string[];
  readonly query: URLSearchParams;
}

const route = new Store(readRoute());
addEventListener('hashchange', () => route.set(readRoute()));

export const useRoute = (): Route => useStore(route);

export function navigate(path: string, { replace = false } = {}): void {
  const hash = `#${path.replace(/^#/, '')}`;
  if (replace) history.replaceState(null, '', hash);
  else history.pushState(null, '', hash);
  route.set(readRoute());
}

/** A path with those of the parameters that have a value. */
export function withQuery(path: string, query: Record<string, string | null | undefined>): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given).toString()}` : path;
}

export const playerHref = (name: string): string => `#/players/${encodeURIComponent(name)}`;

/** Signs in, then comes back to the page that is open. */
export const signInHref = (): string => withQuery('#/sign-in', { next: route.get().path });

function readRoute(): Route {
  const path = location.hash.slice(1) || '/';
  const [pathname, ...query] = path.split('?');
  const segments = pathname.split('/').filter(Boolean).map(decode);
  return { path, segments, query: new URLSearchParams(query.join('?')) };
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
