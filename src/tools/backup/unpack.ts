import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { BackupRefusal } from './refusal';

const GZIP = 0x1f;
const ZIP = Buffer.from('PK\x03\x04');

/** A backup is gzipped already, yet `flotilla backup - | gzip` is an easy habit. */
const MOST_LAYERS = 2;

type Bytes = AsyncIterable<Buffer>;

/** The bytes inside any gzip wrapping, which `onGzip` is told of. */
export async function* unpack(
  source: Bytes,
  onGzip: () => void,
  layer = 0,
): AsyncGenerator<Buffer> {
  const chunks = source[Symbol.asyncIterator]();
  try {
    const first = await chunks.next();
    if (first.done) return;
    const head = first.value;
    if (head.subarray(0, ZIP.length).equals(ZIP)) {
      throw new BackupRefusal('the file is a ZIP archive, and must be unpacked first');
    }
    const whole = (async function* () {
      yield head;
      yield* { [Symbol.asyncIterator]: () => chunks };
    })();
    if (head[0] !== GZIP || layer === MOST_LAYERS) return yield* whole;
    onGzip();
    // The pipeline passes a failure on to its last stream, whose reading then throws it.
    yield* unpack(
      pipeline(whole, createGunzip(), () => {}),
      onGzip,
      layer + 1,
    );
  } finally {
    await chunks.return?.();
  }
}
