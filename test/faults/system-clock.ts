import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The system clock of each node that is started with `env`. */
export class SystemClock {
  private readonly folder = mkdtempSync(join(tmpdir(), 'flotilla-clock-'));
  readonly env = {
    NODE_OPTIONS: `--require ${JSON.stringify(join(__dirname, 'shifted-clock.js'))}`,
    CLOCK_SHIFT_FILE: join(this.folder, 'shift'),
  };

  constructor(shiftMs: number) {
    this.shift(shiftMs);
  }

  /** Sets how far ahead of the true time it is. */
  shift(ms: number) {
    writeFileSync(this.env.CLOCK_SHIFT_FILE, String(ms));
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
