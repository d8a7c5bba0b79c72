import { Module } from '@nestjs/common';
import { BotDriver } from './bot-driver';
import { Thinker } from './thinker';

@Module({ providers: [BotDriver, Thinker] })
export class BotsModule {}
