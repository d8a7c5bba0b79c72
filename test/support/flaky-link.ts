import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A loopback relay to a server that cuts connections at random, in the middle of what they say. */
export class FlakyLink {
  url = '';
  cuts = 0;
  private readonly sockets = new Set<Socket>();
  private readonly relay = createServer({ noDelay: true }, (near) => {
    const far = connect({
      host: '127.0.0.1',
      port: Number(new URL(this.server.url).port),
      noDelay: true,
    });
    this.carry(near, far);
    this.carry(far, near);
  });

  constructor(
    private readonly server: { readonly url: string },
    private readonly random: () => number,
    private readonly cutChance: number,
  ) {}

  async start() {
    await once(this.relay.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.relay.address() as AddressInfo).port}`;
    return this;
  }

  async close() {
    for (const socket of this.sockets) socket.destroy();
    await new Promise((resolve) => this.relay.close(resolve));
  }

  private carry(from: Socket, to: Socket) {
    this.sockets.add(from);
    from.on('error', () => {});
    from.on('close', () => {
      this.sockets.delete(from);
      to.end();
    });
    from.on('data', (chunk) => {
      if (this.random() >= this.cutChance) return void to.write(chunk);
      this.cuts++;
      to.end(chunk.subarray(0, Math.floor(this.random() * chunk.length)));
      from.destroy();
    });
  }
}

/** Repeats a call until a whole reply comes back, but not for ever if the server is gone. */
export async function persist<T>(call: () => PromiseLike<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error: any) {
      if (attempt === 20 || !/^(ECONNRESET|EPIPE|HPE_)/.test(error.code)) throw error;
    }
  }
}
