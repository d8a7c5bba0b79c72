import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Piscina } from 'piscina';
import { packagePath } from '../../platform/config/package';
import { MINUTE } from '../../platform/primitives/duration';
import type { BotReply, BotRequest } from './bot-worker';

/** How many requests a node takes on at once. The rest wait in the database, for any node. */
export const QUEUE_SIZE = 8;

/** One worker thread, started when a bot is first asked, so that thinking never delays a request. */
@Injectable()
export class BotWorkerPool implements OnApplicationShutdown {
  private pool?: Piscina<BotRequest, BotReply>;

  ask(request: BotRequest): Promise<BotReply> {
    this.pool ??= new Piscina({
      // Always the built file, as a worker cannot load TypeScript.
      filename: packagePath('dist', 'modules', 'bots', 'bot-worker.js'),
      minThreads: 0,
      maxThreads: 1,
      maxQueue: QUEUE_SIZE,
      idleTimeout: MINUTE,
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    });
    return this.pool.run(request);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.pool?.destroy();
  }
}
