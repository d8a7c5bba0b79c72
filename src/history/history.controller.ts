import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { GameReply } from '../games/game-reply';
import { PlayerId } from '../http/caller';
import { Operation } from '../http/operation';
import type { Page } from '../http/paging';
import { SearchQuery } from './search.dto';
import { SearchService } from './search.service';

@ApiTags('History')
@Controller('v1/games')
export class HistoryController {
  constructor(private readonly searches: SearchService) {}

  @Get()
  @Operation({ summary: 'Find games: the public ones and your own', access: 'reader' })
  listGames(
    @PlayerId() playerId: string | null,
    @Query() query: SearchQuery,
  ): Promise<Page<GameReply>> {
    return this.searches.search(playerId, query);
  }
}
