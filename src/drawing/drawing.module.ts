import { Module } from '@nestjs/common';
import { GamesModule } from '../games/games.module';
import { ChronicleService } from './chronicle.service';
import { DrawingController } from './drawing.controller';

@Module({ imports: [GamesModule], controllers: [DrawingController], providers: [ChronicleService] })
export class DrawingModule {}
