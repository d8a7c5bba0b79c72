import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Id, PlayerId } from '../../platform/http/caller';
import { Operation } from '../../platform/http/operation';
import { Address } from '../../platform/limits/address';
import type { Review } from '../../tools/review/review';
import { CANDIDATES, REVIEW } from './review.schema';
import { type Candidates, ReviewService } from './review.service';

@ApiTags('Review')
@Controller('v1/games/:id/review')
export class ReviewController {
  constructor(private readonly reviews: ReviewService) {}

  @Get()
  @Operation({
    summary: 'Review a finished game',
    description: 'The first request for a game may take some seconds.',
    access: 'reader',
    reply: REVIEW,
    errors: ['wrong-status'],
  })
  getReview(
    @Id() id: string,
    @PlayerId() playerId: string | null,
    @Address() address: string,
  ): Promise<Review> {
    return this.reviews.review(id, { playerId, address });
  }

  @Get(':ply')
  @Operation({
    summary: 'Value every move that could have been made at one ply',
    access: 'reader',
    reply: CANDIDATES,
    errors: ['wrong-status'],
  })
  getCandidates(
    @Id() id: string,
    @Param('ply') ply: string,
    @PlayerId() playerId: string | null,
    @Address() address: string,
  ): Promise<Candidates> {
    return this.reviews.candidates(id, ply, { playerId, address });
  }
}
