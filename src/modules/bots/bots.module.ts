import { Module } from '@nestjs/common';
import { BotDriver } from './bot-driver';
import { Thinker } from './bot-worker-pool';

@Module({ providers: [BotDriver, Thinker] })
export class BotsModule {}
