const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

/** One line on stderr that counts up. A pipe or a log file gets nothing. */
export class Progress {
  private drawnAt: number | null = null;

  readonly update = (label: string, done: number): void => {
    if (!process.stderr.isTTY) return;
    const now = performance.now();
    if (this.drawnAt !== null && now - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = now;
    process.stderr.write(`${CLEAR_LINE}${label}: ${done.toLocaleString('en-US')}`);
  };

  /** Wipes the line, so that something else can be printed. A later update draws it again. */
  readonly end = (): void => {
    if (this.drawnAt !== null) process.stderr.write(CLEAR_LINE);
    this.drawnAt = null;
  };
}
