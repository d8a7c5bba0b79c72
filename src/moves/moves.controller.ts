import { Body, Controller, Get, Post, Query } from '@nestjs/common';
import { ApiBody, ApiExtraModels, ApiTags } from '@nestjs/swagger';
import type { EventView } from '../engine/view';
import { IncludeQuery } from '../games/games.dto';
import { Id, Keyed, PlayerId } from '../http/caller';
import { Operation } from '../http/operation';
import type { Page } from '../http/paging';
import type { KeyedRequest } from '../store/receipts';
import { LogQuery, MOVES, type PostedMove } from './moves.dto';
import { type MoveReply, MovesService } from './moves.service';

const EXAMPLES = {
  'A random fleet': { value: { type: 'place-fleet', random: true } },
  'A shot': { value: { type: 'shot', cell: 'Б-4' } },
  'A sail': { value: { type: 'sail', steps: [{ from: 'a1', to: 'm4' }] } },
};

@ApiTags('Moves')
@ApiExtraModels(...Object.values(MOVES.members))
@Controller('v1/games/:id')
export class MovesController {
  constructor(private readonly moves: MovesService) {}

  @Post('moves')
  @Operation({ summary: 'Make a move', access: 'play', status: 201, keyed: true })
  @ApiBody({ schema: MOVES.schema, examples: EXAMPLES })
  makeMove(
    @Id() id: string,
    @PlayerId() by: string,
    @Body(MOVES) move: PostedMove,
    @Query() query: IncludeQuery,
    @Keyed() request?: KeyedRequest,
  ): Promise<MoveReply> {
    return this.moves.play(id, by, move, query, request);
  }

  @Get('moves')
  @Operation({ summary: "List a game's placements, shots and sails", access: 'reader' })
  listMoves(
    @Id() id: string,
    @PlayerId() playerId: string | null,
    @Query() query: LogQuery,
  ): Promise<Page<EventView>> {
    return this.moves.list('moves', id, playerId, query);
  }

  @Get('events')
  @Operation({ summary: "List a game's events, oldest first", access: 'reader' })
  listEvents(
    @Id() id: string,
    @PlayerId() playerId: string | null,
    @Query() query: LogQuery,
  ): Promise<Page<EventView>> {
    return this.moves.list('events', id, playerId, query);
  }
}
