import { applyDecorators, Controller, Get, Header, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Id, PlayerId } from '../../platform/http/caller';
import { Operation } from '../../platform/http/operation';
import { Choice } from '../../platform/schema/fields';
import { type Language, LANGUAGES } from '../../rulesets/kit/drawing/words';
import { Invite, ReplayQuery, ReplayService, wholeGame } from '../games';
import { boardPicture } from './board-picture';
import { boardText } from './board-text';
import { BOARD_PICTURE, BOARD_TEXT, TRANSCRIPT } from './boards.schema';
import { GameLogService } from './game-log.service';
import { transcript } from './transcript';

const Lang = (): PropertyDecorator =>
  Choice(LANGUAGES, { optional: true, description: '`en` by default.' });

class BoardQuery extends ReplayQuery {
  @Lang()
  lang: Language = 'en';
}

class TranscriptQuery {
  @Lang()
  lang: Language = 'en';

  @Invite()
  invite?: string;
}

/** A reply that holds players' names. A browser that opens it may run and fetch nothing. */
const Inert = (mediaType: string): MethodDecorator =>
  applyDecorators(
    Header('Content-Type', `${mediaType}; charset=utf-8`),
    Header('Content-Security-Policy', "default-src 'none'; sandbox"),
    Header('X-Content-Type-Options', 'nosniff'),
  );

@ApiTags('Boards')
@Controller('v1/games/:id')
export class BoardsController {
  constructor(
    private readonly replays: ReplayService,
    private readonly logs: GameLogService,
  ) {}

  @Get('board.txt')
  @Inert('text/plain')
  @Operation({
    summary: 'Draw your view of a game for a terminal or a chat',
    access: 'reader',
    content: BOARD_TEXT,
  })
  async getBoardText(
    @Id() id: string,
    @PlayerId() playerId: string | null,
    @Query() query: BoardQuery,
  ): Promise<string> {
    const { stored, sight } = await this.replays.show(id, playerId, query);
    return boardText(wholeGame(stored, sight), query.lang);
  }

  @Get('board.svg')
  @Inert('image/svg+xml')
  @Operation({
    summary: 'Draw your view of a game as a picture',
    access: 'reader',
    content: BOARD_PICTURE,
  })
  async getBoardPicture(
    @Id() id: string,
    @PlayerId() playerId: string | null,
    @Query() query: BoardQuery,
  ): Promise<string> {
    const { game, log } = await this.logs.read(id, playerId, query);
    return boardPicture(game, log, query.lang);
  }

  @Get('transcript')
  @Inert('text/plain')
  @Operation({ summary: 'Read a game in plain words', access: 'reader', content: TRANSCRIPT })
  async getTranscript(
    @Id() id: string,
    @PlayerId() playerId: string | null,
    @Query() query: TranscriptQuery,
  ): Promise<string> {
    const { game, log } = await this.logs.read(id, playerId, query);
    return transcript(game, log, query.lang);
  }
}
