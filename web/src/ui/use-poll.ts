import { useEffect } from 'preact/hooks';

/** Reloads at an interval while the page is in sight, and when it comes back. `null` stops it. */
export function usePoll(reload: () => void, intervalMs: number | null): void {
  useEffect(() => {
    if (intervalMs === null) return;
    const poll = (): void => void (document.hidden || reload());
    const timer = setInterval(poll, intervalMs);
    document.addEventListener('visibilitychange', poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', poll);
    };
  }, [reload, intervalMs]);
}
