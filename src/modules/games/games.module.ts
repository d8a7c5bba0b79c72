import { Module } from '@nestjs/common';
import { PlayersModule } from '../players';
import { GamesController } from './games.controller';
import { ReplayService } from './replay.service';
import { RulesetsController } from './rulesets.controller';
import { SeatingService } from './seating.service';

@Module({
  imports: [PlayersModule],
  controllers: [GamesController, RulesetsController],
  providers: [ReplayService, SeatingService],
  exports: [ReplayService],
})
export class GamesModule {}
