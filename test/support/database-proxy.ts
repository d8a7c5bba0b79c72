import type { Socket } from 'node:net';
import { Relay } from './relay';

/** A relay to the test's own PostgreSQL, which the test can cut or stall. */
export class DatabaseProxy extends Relay {
  private state: 'open' | 'cut' | 'stalled' = 'open';
  private readonly held: (() => void)[] = [];
  private onHeld = () => {};

  /** Drops every connection, and each new one. */
  cut() {
    this.state = 'cut';
    this.dropConnections();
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

  protected isOpen() {
    return this.state !== 'cut';
  }

  protected carry(near: Socket, far: Socket) {
    this.pass(near, far);
    this.pass(far, near);
  }

  private pass(from: Socket, to: Socket) {
    from.on('data', (data) => {
      if (this.state !== 'stalled') return void to.write(data);
      this.held.push(() => to.write(data));
      this.onHeld();
    });
  }
}
