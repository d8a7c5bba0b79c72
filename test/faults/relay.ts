import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

type Confirms = (request: string, reply: string) => boolean;

export const confirmsWrite: Confirms = (_, reply) => reply.startsWith('HTTP/1.1 201');

/** PostgreSQL says that it is idle once the append, or a transaction, has committed. */
export const confirmsCommit: Confirms = (request, reply) =>
  ['append\0', 'COMMIT'].some((word) => request.includes(word)) && reply.endsWith('Z\0\0\0\x05I');

/** A loopback relay that can cut a connection in place of the reply that confirms a commit. */
export class Relay {
  port = 0;
  private readonly cuts: (() => void)[] = [];
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (near) => this.carry(near));

  constructor(
    private readonly target: { readonly url: string },
    private readonly confirms: Confirms,
  ) {}

  /** An address with this relay in place of its host. */
  reroute(address: string) {
    const url = new URL(address);
    url.host = `127.0.0.1:${this.port}`;
    return url;
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  /** Resolves once a confirmation has been lost. */
  cutNext() {
    return new Promise<void>((resolve) => this.cuts.push(resolve));
  }

  async close() {
    for (const socket of this.sockets) socket.destroy();
    await new Promise((resolve) => this.server.close(resolve));
  }

  private carry(near: Socket) {
    if (!this.target.url) return void near.destroy();
    const port = Number(new URL(this.target.url).port);
    const far = connect({ host: '127.0.0.1', port, noDelay: true });
    for (const [one, other] of [
      [near, far],
      [far, near],
    ]) {
      this.sockets.add(one);
      one.on('error', () => {});
      one.on('close', () => {
        this.sockets.delete(one);
        other.end();
      });
    }
    let request = '';
    near.on('data', (chunk) => {
      request = chunk.toString('latin1');
      far.write(chunk);
    });
    far.on('data', (chunk) => {
      if (this.cuts.length === 0 || !this.confirms(request, chunk.toString('latin1'))) {
        return void near.write(chunk);
      }
      near.destroy();
      far.destroy();
      this.cuts.shift()!();
    });
  }
}
