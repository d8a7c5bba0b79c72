import { once } from 'node:events';
import { connect } from 'node:net';

export const bearer = (token?: string): Record<string, string> =>
  token ? { Authorization: `Bearer ${token}` } : {};

/** The header by which a proxy says whose request this is. */
export const from = (address: string) => ({ 'X-Forwarded-For': address });

/** Writes to a test server's port and leaves the connection open. The reply is whole once it closes. */
export function sendRaw(node: { readonly url: string }, bytes: string | Buffer) {
  const socket = connect(Number(new URL(node.url).port), '127.0.0.1');
  let received = '';
  socket.setEncoding('utf8').on('data', (chunk) => (received += chunk));
  socket.write(bytes);
  return { socket, reply: once(socket, 'close').then(() => received) };
}
