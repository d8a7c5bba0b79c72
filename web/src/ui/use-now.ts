import { useEffect, useState } from 'preact/hooks';
import { serverNow } from '../api/server-time';

/** The server's time, renewed every second. */
export function useNow(): number {
  const [, render] = useState({});
  useEffect(() => {
    const timer = setInterval(() => render({}), 1000);
    return () => clearInterval(timer);
  }, []);
  return serverNow();
}
