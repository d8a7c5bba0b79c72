export const memberHref = (name: string): string =>
  `#/moderation/members/${encodeURIComponent(name)}`;

/** A server that was not told its public address names a loopback one. This page's is then better. */
export function linkToHandOut(url: string): string {
  const { hostname, hash } = new URL(url);
  const isLoopback = ['127.0.0.1', '[::1]', 'localhost'].includes(hostname);
  return isLoopback ? location.origin + location.pathname + hash : url;
}
