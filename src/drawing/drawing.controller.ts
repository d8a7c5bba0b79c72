import { Controller, Get, Header, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { wholeGame } from '../games/game-reply';
import { ReplayQuery } from '../games/games.dto';
import { ReplayService } from '../games/replay.service';
import { Id, PlayerId } from '../http/caller';
import { Choice } from '../http/fields';
import { Operation } from '../http/operation';
import { boardText } from './board-text';
import { type Language, LANGUAGES } from './words';

class BoardQuery extends ReplayQuery {
  @Choice(LANGUAGES, { optional: true, description: '`en` by default.' })
  lang: Language = 'en';
}

@ApiTags('Boards')
@Controller('v1/games/:id')
export class DrawingController {
  constructor(private readonly replays: ReplayService) {}

  @Get('board.txt')
  @Header('Content-Type', 'text/plain; charset=utf-8')
  @Operation({ summary: 'Draw your view of a game for a terminal or a chat', access: 'reader' })
  async getBoardText(
    @Id() id: string,
    @PlayerId() playerId: string | null,
    @Query() query: BoardQuery,
  ): Promise<string> {
    const { stored, sight } = await this.replays.show(id, playerId, query);
    return boardText(wholeGame(stored, sight), query.lang);
  }
}
