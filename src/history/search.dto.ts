import { type Status, STATUSES } from '../engine/game';
import { type Extra, Include } from '../games/games.dto';
import { Choice, Choices, QueryFlag, Text } from '../http/fields';
import { PageQuery } from '../http/paging';

export class SearchQuery extends PageQuery {
  @Text({ optional: true, max: 200, description: 'Games this player sits in or is challenged to.' })
  player?: string;

  @Choices(STATUSES, { optional: true })
  status?: Status[];

  @QueryFlag({ optional: true, description: 'Whether anyone may join.' })
  open?: boolean;

  @Choice(['mine'], { optional: true, description: 'Games that wait for your move.' })
  turn?: 'mine';

  @Include()
  include?: Extra[];
}
