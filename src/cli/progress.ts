const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';

const figure = (count: number): string => count.toLocaleString('en-US');

/** One line on stderr that counts up. A pipe or a log file gets nothing. */
export class Progress {
  private drawnAt: number | null = null;

  constructor(private readonly label: string) {}

  update(done: number, total?: number): void {
    if (!process.stderr.isTTY) return;
    const now = performance.now();
    if (this.drawnAt !== null && now - this.drawnAt < REDRAW_MS && done !== total) return;
    this.drawnAt = now;
    const share = total ? ` of ${figure(total)} (${Math.floor((100 * done) / total)}%)` : '';
    process.stderr.write(`${CLEAR_LINE}${this.label}: ${figure(done)}${share}`);
  }

  /** Wipes the line, so that something else can be printed. A later update draws it again. */
  end(): void {
    if (this.drawnAt !== null) process.stderr.write(CLEAR_LINE);
    this.drawnAt = null;
  }
}
