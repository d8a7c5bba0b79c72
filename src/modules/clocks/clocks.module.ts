import { Module } from '@nestjs/common';
import { GameTimers } from './game-timers';

@Module({ providers: [GameTimers] })
export class ClocksModule {}
