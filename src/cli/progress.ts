const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';
const BAR_WIDTH = 24;

const bar = (share: number): string =>
  `[${'#'.repeat(Math.min(1, share) * BAR_WIDTH).padEnd(BAR_WIDTH)}] `;

/** One line on stderr that counts up, with a bar if the share done is known. A pipe or a log file gets nothing. */
export class Progress {
  private drawnAt: number | null = null;

  readonly update = (label: string, done: number, share?: number): void => {
    if (!process.stderr.isTTY) return;
    const now = performance.now();
    if (this.drawnAt !== null && now - this.drawnAt < REDRAW_MS) return;
    this.drawnAt = now;
    process.stderr.write(
      `${CLEAR_LINE}${share === undefined ? '' : bar(share)}${label}: ${done.toLocaleString('en-US')}`,
    );
  };

  /** Wipes the line, so that something else can be printed. A later update draws it again. */
  readonly end = (): void => {
    if (this.drawnAt !== null) process.stderr.write(CLEAR_LINE);
    this.drawnAt = null;
  };
}
