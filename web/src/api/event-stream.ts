import { api, unwrap } from './client';

const FIELD = 'data:';

/**
 * Calls `heard` when a game has events after `after`, until the stream ends or `signal` aborts.
 * An `EventSource` would send no token, which a site without guests needs.
 */
export async function hearEvents(
  id: string,
  after: number,
  signal: AbortSignal,
  heard: () => void,
): Promise<void> {
  const params = { path: { id }, query: { after } };
  const body = await unwrap(
    api.GET('/v1/games/{id}/events/stream', { params, signal, parseAs: 'stream' }),
  );
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let text = '';
  while (reader) {
    const { done, value } = await reader.read();
    if (done) return;
    // A chunk may end within the field's name.
    text = text.slice(1 - FIELD.length) + decoder.decode(value);
    if (text.includes(FIELD)) heard();
  }
}
