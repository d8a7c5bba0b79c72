import { GAME_ID, INSTANT, page } from '../../platform/openapi/values';
import { flag, model, number, text, whole } from '../../platform/schema/schema';
import { RULESET_ID } from '../games/games.schema';
import type { LeaderReply, RatingReply } from './ratings.service';

const rating = number(1662.3);
const deviation = number(290.3).about('How uncertain the rating is. It starts at 350.');

export const RATING_PAGE = page(
  'RatingPage',
  model<RatingReply>('Rating', "A player's rating after one game.", {
    gameId: GAME_ID,
    ruleset: RULESET_ID,
    rating,
    deviation,
    at: INSTANT,
  }),
);

export const LEADER_PAGE = page(
  'LeaderPage',
  model<LeaderReply>('Leader', 'A row of a leaderboard.', {
    name: text('anna'),
    rating,
    deviation,
    games: whole(1),
    established: flag(false).about('Whether enough games stand behind the rating.'),
  }),
);
