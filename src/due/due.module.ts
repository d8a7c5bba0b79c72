import { Global, Module } from '@nestjs/common';
import { GameTimers } from './game-timers';
import { Pruning } from './pruning';
import { Scheduler } from './scheduler';

@Global()
@Module({ providers: [Scheduler, GameTimers, Pruning], exports: [Scheduler] })
export class DueModule {}
