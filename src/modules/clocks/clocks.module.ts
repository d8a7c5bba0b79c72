import { Global, Module } from '@nestjs/common';
import { Pruning } from '../../platform/scheduler/pruner';
import { Scheduler } from '../../platform/scheduler/scheduler';
import { GameTimers } from './game-timers';

@Global()
@Module({ providers: [Scheduler, GameTimers, Pruning], exports: [Scheduler] })
export class DueModule {}
