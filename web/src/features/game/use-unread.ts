import { useEffect, useState } from 'preact/hooks';
import type { Schemas } from '../../api/client';
import type { Game } from '../../api/game';
import { keptStore, useStore } from '../../lib/store';

type Message = Schemas['Message'];

const MOST_KEPT = 500;

/** The ids of the latest messages that this browser has had on screen. */
const seen = keptStore<string[]>('flotilla.seen-messages');

/** The opponent's last message, until it is answered or `list` has come on screen. */
export function useUnread(
  { you }: Game,
  last: Message | undefined,
  list: { readonly current: HTMLElement | null },
): Message | null {
  const ids = useStore(seen) ?? [];
  const unread = last && last.seat !== you && !ids.includes(last.id) ? last : null;
  const [offScreen, setOffScreen] = useState(false);

  useEffect(() => {
    if (!unread || !list.current) return;
    const observer = new IntersectionObserver(
      (entries) => {
        const shown = entries.some(({ intersectionRatio }) => intersectionRatio >= 0.9);
        setOffScreen(!shown);
        if (shown) seen.set([...(seen.get() ?? []), unread.id].slice(-MOST_KEPT));
      },
      { threshold: 0.9 },
    );
    observer.observe(list.current);
    return () => observer.disconnect();
  }, [unread?.id]);

  return offScreen ? unread : null;
}
