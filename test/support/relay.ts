import { connect, createServer, type Socket } from 'node:net';
import { listenOnLoopback } from './loopback';

/** Stands on a loopback port before one of the test's own servers. A subclass decides what passes. */
export abstract class Relay {
  port = 0;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (near) => this.accept(near));

  /** The target's `url` is read for each connection, and is empty while it is down. */
  constructor(private readonly target: { readonly url: string }) {}

  /** The target's address, by way of this relay. */
  get url() {
    return this.reroute(this.target.url);
  }

  /** An address with this relay in place of its host. */
  reroute(address: string) {
    const url = new URL(address);
    url.host = `127.0.0.1:${this.port}`;
    return url.href.replace(/\/$/, '');
  }

  async start() {
    this.port = await listenOnLoopback(this.server);
    return this;
  }

  async close() {
    this.dropConnections();
    await new Promise((resolve) => this.server.close(resolve));
  }

  /** Passes data between a caller, `near`, and the target, `far`. */
  protected abstract carry(near: Socket, far: Socket): void;

  protected isOpen() {
    return this.target.url !== '';
  }

  protected dropConnections() {
    for (const socket of this.sockets) socket.destroy();
  }

  private accept(near: Socket) {
    if (!this.isOpen()) return void near.destroy();
    const { hostname, port } = new URL(this.target.url);
    // Only a database's address ever leaves its port out.
    const far = connect({ host: hostname, port: Number(port || 5432), noDelay: true });
    this.tie(near, far);
    this.tie(far, near);
    this.carry(near, far);
  }

  private tie(one: Socket, other: Socket) {
    this.sockets.add(one);
    one.on('error', () => {});
    one.on('close', () => {
      this.sockets.delete(one);
      other.end();
    });
  }
}
