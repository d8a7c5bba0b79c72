import { useEffect, useRef } from 'preact/hooks';
import { api, hasCode, type Schemas, unwrap } from './client';
import { announceReconnection } from './connection';
import { session } from './session';

/** `null` means that something may have been missed, so what is shown should be loaded again. */
type Listener = (item: Schemas['FeedItem'] | null) => void;

const HIDDEN_PAUSE_MS = 60_000;
const LONGEST_BACKOFF_MS = 15_000;

const listeners = new Set<Listener>();
let following: { token: string } | null = null;

/** Hears the signed-in player's feed. All listeners share one long poll. */
export function useFeed(listener: Listener): void {
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(() => onFeed((item) => latest.current(item)), []);
}

/** Returns the function that stops listening. */
export function onFeed(listener: Listener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function tell(item: Schemas['FeedItem'] | null): void {
  for (const listener of [...listeners]) listener(item);
}

async function follow(isCurrent: () => boolean): Promise<void> {
  let cursor: string | null = null;
  let failures = 0;
  while (isCurrent()) {
    try {
      const catchingUp: boolean = cursor === null || failures > 0;
      // A browser has six connections for all its tabs, so a hidden one does not hold any open.
      const wait = catchingUp || document.hidden ? 'PT0S' : 'PT30S';
      const page = await poll(cursor ?? 'now', wait);
      if (!isCurrent()) return;
      cursor = page.next;
      if (failures > 0) announceReconnection();
      failures = 0;
      page.items.forEach(tell);
      if (catchingUp) tell(null);
      if (document.hidden && page.items.length === 0) await pause(HIDDEN_PAUSE_MS);
    } catch (error) {
      if (hasCode(error, 'cursor-expired')) cursor = null;
      await pause(Math.min(500 * 2 ** failures++, LONGEST_BACKOFF_MS));
    }
  }
}

function poll(
  after: string,
  wait: string,
): Promise<{ items: Schemas['FeedItem'][]; next: string }> {
  return unwrap(api.GET('/v1/me/feed', { params: { query: { after, wait } } }));
}

/** Ends early when the player comes back to the tab, or the network comes back. */
function pause(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const over = new AbortController();
    const end = (): void => {
      over.abort();
      resolve();
    };
    setTimeout(end, ms);
    document.addEventListener('visibilitychange', end, { signal: over.signal });
    addEventListener('online', end, { signal: over.signal });
  });
}

function followSession(): void {
  const token = session.get()?.token;
  if (token === following?.token) return;
  const started = token ? { token } : null;
  following = started;
  if (started) void follow(() => following === started);
}

session.subscribe(followSession);
followSession();
