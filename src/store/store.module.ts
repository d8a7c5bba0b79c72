import { Global, Module } from '@nestjs/common';
import { Signals } from '../platform/database/signals';
import { GameStore } from './write/game-store';
import { Heartbeat } from './write/heartbeat';

@Global()
@Module({ providers: [GameStore, Heartbeat, Signals], exports: [GameStore, Heartbeat, Signals] })
export class StoreModule {}
