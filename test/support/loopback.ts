import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';

/** Starts a server on loopback, and gives its port. */
export async function listenOnLoopback(server: Server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** A loopback port on which nothing listens. */
export async function freePort() {
  const probe = createServer();
  const port = await listenOnLoopback(probe);
  await once(probe.close(), 'close');
  return port;
}
