import { once } from 'node:events';
import { connect } from 'node:net';
import { Worker } from 'node:worker_threads';

const LISTENER = `
  const { parentPort, workerData: { host, port, gate } } = require('node:worker_threads');
  const server = require('node:http').createServer((_, reply) => reply.writeHead(202).end());
  server.listen({ host, port, backlog: 1 }, () => {
    parentPort.postMessage(server.address().port);
    Atomics.wait(gate, 0, 0);
  });`;

/**
 * A loopback listener that answers no handshake until it is woken, and then replies 202. Its
 * thread is blocked and its backlog is full, so Linux drops each SYN, and the caller resends it.
 */
export async function busyListener(host: string, wantedPort = 0) {
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(LISTENER, { eval: true, workerData: { host, port: wantedPort, gate } });
  const [port] = await once(worker, 'message');
  const backlog = [connect(port, host), connect(port, host)];
  await Promise.all(backlog.map((socket) => once(socket, 'connect')));
  return {
    port,
    wake() {
      Atomics.store(gate, 0, 1);
      Atomics.notify(gate, 0);
    },
    async close() {
      for (const socket of backlog) socket.destroy();
      await worker.terminate();
    },
  };
}
