import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A loopback relay to the test's own PostgreSQL, which the test can cut or stall. */
export class DatabaseProxy {
  url = '';
  private state: 'open' | 'cut' | 'stalled' = 'open';
  private readonly sockets = new Set<Socket>();
  private readonly held: (() => void)[] = [];
  private onHeld = () => {};
  private readonly server = createServer((client) => {
    if (this.state === 'cut') return void client.destroy();
    const { port, hostname } = new URL(this.target);
    const database = connect(Number(port || 5432), hostname);
    this.relay(client, database);
    this.relay(database, client);
  });

  constructor(private readonly target: string) {}

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    const url = new URL(this.target);
    url.host = `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    this.url = url.href;
    return this;
  }

  /** Drops every connection, and each new one. */
  cut() {
    this.state = 'cut';
    for (const socket of this.sockets) socket.destroy();
  }

  /** Keeps connections open but passes nothing on. Resolves once something is kept waiting. */
  stall() {
    this.state = 'stalled';
    return new Promise<void>((resolve) => (this.onHeld = resolve));
  }

  mend() {
    this.state = 'open';
    for (const send of this.held.splice(0)) send();
  }

  async close() {
    this.cut();
    await new Promise((resolve) => this.server.close(resolve));
  }

  private relay(from: Socket, to: Socket) {
    this.sockets.add(from.setNoDelay());
    from.on('error', () => {});
    from.on('close', () => {
      this.sockets.delete(from);
      to.destroy();
    });
    from.on('data', (data) => {
      if (this.state !== 'stalled') return void to.write(data);
      this.held.push(() => to.write(data));
      this.onHeld();
    });
  }
}
