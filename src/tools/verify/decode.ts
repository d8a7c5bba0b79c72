/** Input that is not an export. The message names the cause. */
export class Unreadable extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

const SNIFFED_BYTES = 2;

/** Text from UTF-8 or UTF-16 of either byte order, with or without a byte-order mark. */
export async function* decode(
  chunks: AsyncIterable<Uint8Array>,
  options?: { fatal: boolean },
): AsyncGenerator<string> {
  let head = Buffer.alloc(0);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    if (decoder) {
      yield decoder.decode(chunk, { stream: true });
      continue;
    }
    head = Buffer.concat([head, chunk]);
    if (head.length < SNIFFED_BYTES) continue;
    decoder = new TextDecoder(encodingOf(head), options);
    yield decoder.decode(head, { stream: true });
  }
  yield decoder ? decoder.decode() : head.toString();
}

/** JSON starts with an ASCII character, so in UTF-16 one of its first two bytes is zero. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0x1f && second === 0x8b) || (first === 0x50 && second === 0x4b)) {
    throw new Unreadable(1, 'This is a compressed file. Unpack it first.');
  }
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be';
  return 'utf-8';
}
