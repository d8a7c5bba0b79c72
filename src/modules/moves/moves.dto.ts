import { PageQuery } from '../../platform/http/paging';
import { QueryInteger } from '../../platform/schema/fields';
import { Invite } from '../games';

export class LogQuery extends PageQuery {
  @QueryInteger({ optional: true, min: 0, description: 'Only the events after this `seq`.' })
  after?: number;

  @Invite()
  invite?: string;
}
