import { Global, Module } from '@nestjs/common';
import { Pruner } from './pruner';
import { Scheduler } from './scheduler';

@Global()
@Module({ providers: [Scheduler, Pruner], exports: [Scheduler, Pruner] })
export class SchedulerModule {}
