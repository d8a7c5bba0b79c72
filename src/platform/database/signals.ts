import { createHash, randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { Settings } from '../config/settings';
import { Database } from './database';
import { Listener } from './listener';
import type { Backend } from './pool';
import { postgresAt } from './postgres';

const BATCH_MS = 40;
/** A notification holds under 8,000 bytes. */
const IDS_PER_NOTIFICATION = 200;

const NOTIFY = {
  name: 'notify',
  text: 'SELECT pg_notify($1, payload) FROM json_array_elements_text($2) payload',
};

/**
 * Tells every node that a game or a player's feed has changed. It is only a hint to look sooner, and
 * may be lost. NOTIFY takes a global lock at commit, so it is sent in batches, after the commits.
 */
@Injectable()
export class Signals
  extends EventEmitter<{ change: [id: string] }>
  implements OnModuleInit, OnApplicationShutdown
{
  private readonly node = randomUUID();
  private readonly unsent = new Set<string>();
  private sending?: Promise<void>;
  private listener?: Listener;
  private ownBackend?: Backend;
  private readonly channel: string;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {
    super();
    this.channel = channelOf(database.schema);
  }

  async onModuleInit(): Promise<void> {
    const url = this.settings.databaseListenUrl;
    if (this.database.embedded || url === null) return;
    // LISTEN through a pooler would hear nothing, and leave a server connection listening for others.
    if (this.database.pooled && url === this.settings.databaseUrl) return;
    if (url !== this.settings.databaseUrl) this.ownBackend = postgresAt(url);
    const { poolConfig } = this.ownBackend ?? this.database.backend;
    this.listener = new Listener(poolConfig, this.channel, (payload) => {
      const [node, ...ids] = payload.split(' ');
      if (node !== this.node) for (const id of ids) this.emit('change', id);
    });
    await this.listener.open();
  }

  async onApplicationShutdown(): Promise<void> {
    this.listener?.close();
    await this.ownBackend?.close();
    await this.sending;
  }

  /** Call after the commit, with ids of games and players, or any other single word. */
  announce(ids: readonly string[]): void {
    for (const id of ids) this.emit('change', id);
    if (this.database.embedded || ids.length === 0) return;
    for (const id of ids) this.unsent.add(id);
    this.sending ??= this.send();
  }

  private async send(): Promise<void> {
    while (this.unsent.size > 0) {
      const ids = [...this.unsent];
      this.unsent.clear();
      const payloads = [];
      while (ids.length > 0) {
        payloads.push([this.node, ...ids.splice(0, IDS_PER_NOTIFICATION)].join(' '));
      }
      await this.database
        .query(NOTIFY, [this.channel, JSON.stringify(payloads)])
        .catch(() => undefined);
      await sleep(BATCH_MS);
    }
    this.sending = undefined;
  }
}

/** Channels belong to the whole database, and their names are too short to hold a schema's. */
const channelOf = (schema: string): string =>
  schema === 'public'
    ? 'flotilla'
    : `flotilla_${createHash('sha256').update(schema).digest('hex').slice(0, 32)}`;
