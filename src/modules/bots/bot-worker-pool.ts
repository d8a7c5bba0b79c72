import { Injectable } from '@nestjs/common';
import { WorkerPool } from '../../platform/runtime/worker-pool';
import type { BotReply, BotRequest } from './bot-worker';

/** How many requests a node takes on at once. The rest wait in the database, for any node. */
export const QUEUE_SIZE = 8;

@Injectable()
export class BotWorkerPool extends WorkerPool<BotRequest, BotReply> {
  constructor() {
    super('modules/bots/bot-worker.js');
  }
}
