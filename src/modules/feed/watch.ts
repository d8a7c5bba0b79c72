/** One reader's wait for news. A change that comes while the reader is busy is not lost. */
export class Watch {
  /** How far the reader has got: a feed position or a `seq`. */
  position = 0;
  ended = false;
  private changed = false;
  private resume?: () => void;

  constructor(
    /** The token that the reader came with, if any. */
    readonly tokenId: string | undefined,
    private readonly onEnd: () => void,
  ) {}

  /** Resolves at the next change, or when the watch ends. */
  async next(): Promise<void> {
    if (!this.changed && !this.ended) await new Promise<void>((resume) => (this.resume = resume));
    this.changed = false;
  }

  wake(): void {
    this.changed = true;
    this.resume?.();
  }

  end(): void {
    if (this.ended) return;
    this.ended = true;
    this.onEnd();
    this.wake();
  }
}
