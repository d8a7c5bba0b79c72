import { Module } from '@nestjs/common';
import { GamesModule } from '../games';
import { BoardsController } from './boards.controller';
import { GameLogService } from './game-log.service';
import { PngService } from './png.service';

@Module({
  imports: [GamesModule],
  controllers: [BoardsController],
  providers: [GameLogService, PngService],
})
export class BoardsModule {}
