const reconnections = new EventTarget();

/** The server may be within reach again, after a time when it was not. */
export const announceReconnection = (): void => void reconnections.dispatchEvent(new Event('back'));

/** Returns the function that stops listening. */
export function onReconnection(listener: () => void): () => void {
  reconnections.addEventListener('back', listener);
  return () => reconnections.removeEventListener('back', listener);
}

addEventListener('online', announceReconnection);
