import { Module } from '@nestjs/common';
import { PlayersModule } from '../players/players.module';
import { HistoryController } from './history.controller';
import { SearchService } from './search.service';

@Module({
  imports: [PlayersModule],
  controllers: [HistoryController],
  providers: [SearchService],
})
export class HistoryModule {}
