import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { PlayerId } from '../../platform/http/caller';
import { Operation } from '../../platform/http/operation';
import type { Page } from '../../platform/http/paging';
import { GAME_PAGE, type GameReply } from '../games';
import { EXPORT } from './export.schema';
import { ExportService } from './export.service';
import { STATS } from './history.schema';
import { ExportQuery, SearchQuery } from './search.dto';
import { SearchService } from './search.service';
import { StatsQuery, type StatsReply, StatsService } from './stats.service';

@ApiTags('History')
@Controller('v1')
export class HistoryController {
  constructor(
    private readonly searches: SearchService,
    private readonly exports: ExportService,
    private readonly stats: StatsService,
  ) {}

  @Get('games')
  @Operation({
    summary: 'Find games: the public ones and your own',
    access: 'reader',
    reply: GAME_PAGE,
    errors: ['not-found'],
  })
  listGames(
    @PlayerId() playerId: string | null,
    @Query() query: SearchQuery,
  ): Promise<Page<GameReply>> {
    return this.searches.list(playerId, query);
  }

  @Get('games/export')
  @Operation({
    summary: 'Download every game that matches',
    description:
      'Streamed, however many there are. A failure breaks the connection; it never looks like the end.',
    access: 'reader',
    content: EXPORT,
    errors: ['not-found', 'quota-exceeded'],
  })
  exportGames(@Query() query: ExportQuery, @Res() reply: FastifyReply): Promise<void> {
    return this.exports.send(reply, query);
  }

  @Get('players/:name/stats')
  @Operation({
    summary: "Sum up a player's finished games that you may see",
    access: 'reader',
    reply: STATS,
  })
  getStats(
    @Param('name') name: string,
    @PlayerId() playerId: string | null,
    @Query() query: StatsQuery,
  ): Promise<StatsReply> {
    return this.stats.read(name, playerId, query);
  }
}
