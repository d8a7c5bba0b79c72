import { Module } from '@nestjs/common';
import { PlayersModule } from '../players';
import { ExportTurns } from './export-turns';
import { ExportService } from './export.service';
import { HistoryController } from './history.controller';
import { SearchService } from './search.service';
import { StatsService } from './stats.service';

@Module({
  imports: [PlayersModule],
  controllers: [HistoryController],
  providers: [SearchService, ExportService, ExportTurns, StatsService],
})
export class HistoryModule {}
