import { Client } from 'pg';
import { postgresAt } from './postgres';

const RECONNECT_MS = 1000;

/** Hears one channel's notifications on a connection of its own, which it reopens when it drops. */
export class Listener {
  private client?: Client;
  private retry?: NodeJS.Timeout;

  constructor(
    private readonly url: string,
    private readonly channel: string,
    private readonly hear: (payload: string) => void,
  ) {}

  /** Never fails: what a listener misses, its owner must find by polling. */
  async open(): Promise<void> {
    const client = new Client(postgresAt(this.url, 1).poolConfig);
    this.client = client;
    const reopen = (): void => {
      if (this.client !== client) return;
      this.close();
      this.retry = setTimeout(() => void this.open(), RECONNECT_MS);
    };
    client.on('error', reopen).on('end', reopen);
    client.on('notification', ({ payload }) => this.hear(payload ?? ''));
    try {
      await client.connect();
      await client.query(`LISTEN ${client.escapeIdentifier(this.channel)}`);
    } catch {
      reopen();
    }
  }

  close(): void {
    const { client } = this;
    this.client = undefined;
    clearTimeout(this.retry);
    client?.end().catch(() => undefined);
  }
}
