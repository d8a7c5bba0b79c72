import { Module } from '@nestjs/common';
import { PlayersModule } from '../players';
import { Director } from './director';
import { Results } from './results';
import { TournamentReader } from './tournament-reader';
import { TournamentsController } from './tournaments.controller';
import { TournamentsService } from './tournaments.service';

@Module({
  imports: [PlayersModule],
  controllers: [TournamentsController],
  // In this order, one pass over the jobs counts a result and then acts on it.
  providers: [Results, Director, TournamentReader, TournamentsService],
})
export class TournamentsModule {}
