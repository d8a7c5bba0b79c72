import { Module } from '@nestjs/common';
import { GamesModule } from '../games/games.module';
import { DrawingController } from './boards.controller';
import { ChronicleService } from './game-log.service';

@Module({ imports: [GamesModule], controllers: [DrawingController], providers: [ChronicleService] })
export class DrawingModule {}
