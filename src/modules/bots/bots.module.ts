import { Module } from '@nestjs/common';
import { BotDriver } from './bot-driver';
import { BotWorkerPool } from './bot-worker-pool';

@Module({ providers: [BotDriver, BotWorkerPool] })
export class BotsModule {}
