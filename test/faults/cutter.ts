import type { Socket } from 'node:net';
import { Relay } from '../support/relay';

type Confirms = (request: string, reply: string) => boolean;

export const confirmsWrite: Confirms = (_, reply) => reply.startsWith('HTTP/1.1 201');

/** PostgreSQL says that it is idle once the append, or a transaction, has committed. */
export const confirmsCommit: Confirms = (request, reply) =>
  ['append\0', 'COMMIT'].some((word) => request.includes(word)) && reply.endsWith('Z\0\0\0\x05I');

/** A relay that can cut a connection just after a commit, or silence it just before one. */
export class Cutter extends Relay {
  private readonly cuts: (() => void)[] = [];
  private readonly silences: (() => void)[] = [];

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

  /**
   * Keeps back the COMMIT of a transaction that wrote to a game, and all that follows, as a power
   * cut would. Resolves once PostgreSQL has given the connection up, and so freed its locks.
   */
  silenceNext() {
    return new Promise<void>((resolve) => this.silences.push(resolve));
  }

  protected carry(near: Socket, far: Socket) {
    let request = '';
    let appended = false;
    near.on('data', (chunk) => {
      request = chunk.toString('latin1');
      appended = request.includes('append\0') || (appended && !request.includes('BEGIN'));
      if (this.silences.length === 0 || !appended || !request.includes('COMMIT')) {
        return void far.write(chunk);
      }
      // Behind data that is never read, not even the node's hanging up gets through.
      near.pause().unshift(chunk);
      far.removeAllListeners('data').on('close', this.silences.shift()!);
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
