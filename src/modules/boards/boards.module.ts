import { Module } from '@nestjs/common';
import { GamesModule } from '../games';
import { BoardsController } from './boards.controller';
import { GameLogService } from './game-log.service';

@Module({ imports: [GamesModule], controllers: [BoardsController], providers: [GameLogService] })
export class BoardsModule {}
