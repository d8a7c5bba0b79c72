import { Global, Module } from '@nestjs/common';
import { GameStore } from './game-store';

@Global()
@Module({ providers: [GameStore], exports: [GameStore] })
export class StoreModule {}
