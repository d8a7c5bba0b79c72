import type { Socket } from 'node:net';
import { Relay } from '../support/relay';

type Confirms = (request: string, reply: string) => boolean;

export const confirmsWrite: Confirms = (_, reply) => reply.startsWith('HTTP/1.1 201');

/** PostgreSQL says that it is idle once the append, or a transaction, has committed. */
export const confirmsCommit: Confirms = (request, reply) =>
  ['append\0', 'COMMIT'].some((word) => request.includes(word)) && reply.endsWith('Z\0\0\0\x05I');

/** A relay that can cut a connection in place of the reply that confirms a commit. */
export class Cutter extends Relay {
  private readonly cuts: (() => void)[] = [];

  constructor(
    target: { readonly url: string },
    private readonly confirms: Confirms,
  ) {
    super(target);
  }

  /** Resolves once a confirmation has been lost. */
  cutNext() {
    return new Promise<void>((resolve) => this.cuts.push(resolve));
  }

  protected carry(near: Socket, far: Socket) {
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
