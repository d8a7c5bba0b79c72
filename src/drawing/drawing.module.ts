import { Module } from '@nestjs/common';
import { GamesModule } from '../games/games.module';
import { DrawingController } from './drawing.controller';

@Module({ imports: [GamesModule], controllers: [DrawingController] })
export class DrawingModule {}
