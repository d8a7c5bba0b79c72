import { Module } from '@nestjs/common';
import { PlayersModule } from '../players';
import { ExportService } from './export.service';
import { HistoryController } from './history.controller';
import { SearchService } from './search.service';
import { StatsService } from './stats.service';

@Module({
  imports: [PlayersModule],
  controllers: [HistoryController],
  providers: [SearchService, ExportService, StatsService],
})
export class HistoryModule {}
