import { Duplex } from 'node:stream';
import type { PGlite } from '@electric-sql/pglite';
import type { Supervisor } from './supervisor';

const TERMINATE = 'X'.charCodeAt(0);

/**
 * What pg takes for a socket: it hands PostgreSQL's wire protocol to PGlite, in process.
 * PGlite has a single session, so only one of these may be in use at a time.
 */
export class PGliteSocket extends Duplex {
  private pglite!: PGlite;
  private unsent: Buffer = Buffer.alloc(0);
  private started = false;

  constructor(private readonly supervisor: Supervisor) {
    super();
  }

  // pg calls these on its socket, and none has a meaning here.
  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}

  connect(): void {
    this.resetSession().then(
      () => this.emit('connect'),
      (error: Error) => this.destroy(error),
    );
  }

  override _read(): void {}

  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error) => void): void {
    this.unsent = Buffer.concat([this.unsent, ...chunks.map(({ chunk }) => chunk)]);
    const messages = this.takeWholeMessages();
    if (messages.length === 0) return done();
    const reply: Buffer[] = [];
    const onRawData = (bytes: Uint8Array): void => void reply.push(Buffer.from(bytes));
    this.pglite.execProtocolRawStream(messages, { onRawData }).then(() => {
      // Answering on the next turn lets Node serve its sockets and timers between queries.
      setImmediate(() => {
        this.push(Buffer.concat(reply));
        done();
      });
    }, done);
  }

  override _final(done: () => void): void {
    this.push(null);
    done();
  }

  /** The last client may have left a transaction open, and statements prepared under our names. */
  private async resetSession(): Promise<void> {
    this.pglite = await this.supervisor.running();
    await this.pglite.exec('ROLLBACK');
    await this.pglite.exec('DISCARD ALL');
  }

  /** A message is a type byte, which the first one lacks, and a length that counts itself. */
  private takeWholeMessages(): Buffer {
    const bytes = this.unsent;
    let end = 0;
    for (;;) {
      const lengthAt = end + (this.started ? 1 : 0);
      if (bytes.length < lengthAt + 4) break;
      const next = lengthAt + bytes.readInt32BE(lengthAt);
      // Terminate would end the session for every later client too.
      if (bytes.length < next || bytes[end] === TERMINATE) break;
      end = next;
      this.started = true;
    }
    this.unsent = bytes.subarray(end);
    return bytes.subarray(0, end);
  }
}
