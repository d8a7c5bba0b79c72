import { ServerProcess } from '../support/process';
import { confirmsWrite, Cutter } from './cutter';

/** A server process that is started again after each kill, behind an address that stays. */
export class ServerNode {
  url = '';
  readonly front = new Cutter(this, confirmsWrite);
  private readonly lives: ServerProcess[] = [];
  private closed = false;

  constructor(private readonly env: Record<string, string>) {}

  logged(level: string) {
    const lines = this.lives.flatMap((life) => life.stdout.split('\n'));
    return lines.filter((line) => line.includes(`"level":"${level}"`));
  }

  launch() {
    if (this.closed) throw new Error('The test is over.');
    this.lives.push(new ServerProcess({ ...this.env, RATE_LIMITS: 'off' }));
    return this.lives.at(-1);
  }

  async start() {
    this.url = (await this.launch().listening()).url;
  }

  /** Gives the exit code, which is `null` only if the signal is what ended the process. */
  stop(signal: NodeJS.Signals) {
    this.url = '';
    return this.lives.at(-1)?.stop(signal);
  }

  async close() {
    this.closed = true;
    await this.stop('SIGKILL');
    await this.front.close();
  }
}
