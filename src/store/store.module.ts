import { Global, Module } from '@nestjs/common';
import { GameStore } from './game-store';
import { Heartbeat } from './heartbeat';
import { Signals } from './signals';

@Global()
@Module({ providers: [GameStore, Heartbeat, Signals], exports: [GameStore, Heartbeat, Signals] })
export class StoreModule {}
