import type { Socket } from 'node:net';
import { Relay } from './relay';

/** A relay to a server that cuts connections at random, in the middle of what they say. */
export class FlakyLink extends Relay {
  cuts = 0;

  constructor(
    server: { readonly url: string },
    private readonly random: () => number,
    private readonly cutChance: number,
  ) {
    super(server);
  }

  protected carry(near: Socket, far: Socket) {
    this.pass(near, far);
    this.pass(far, near);
  }

  private pass(from: Socket, to: Socket) {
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
