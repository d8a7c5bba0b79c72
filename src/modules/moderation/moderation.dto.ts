import { type Role, ROLES } from '../../platform/http/caller';
import { PageQuery } from '../../platform/http/paging';
import { DAY, SECOND } from '../../platform/primitives/duration';
import {
  Choice,
  Duration,
  IdField,
  IntegerField,
  Parsed,
  Prose,
  QueryBoolean,
  Text,
} from '../../platform/schema/fields';
import { parseInstant } from '../../platform/schema/instant';
import { NewName } from '../players';

const Reason = (optional: boolean): PropertyDecorator =>
  Prose({
    optional,
    max: 500,
    description: optional
      ? 'For the log.'
      : 'Shown to the suspended player, or to whoever sees the game.',
  });

export class Remark {
  @Reason(true)
  reason?: string;
}

export class Ruling {
  @Reason(false)
  reason!: string;
}

export class NewSuspension extends Ruling {
  @Parsed(
    { optional: true, description: 'A date (in UTC) or an instant. Without it, there is no end.' },
    {},
    parseInstant,
  )
  until?: number;
}

export class Renaming extends Remark {
  @NewName()
  name!: string;
}

export class RoleChange extends Remark {
  @Choice(ROLES)
  role!: Role;
}

export class NewInvitation {
  @IntegerField({
    optional: true,
    min: 1,
    max: 1000,
    description: 'How many may sign up with it; 1 by default.',
  })
  uses?: number;

  @Duration({
    optional: true,
    min: SECOND,
    max: 365 * DAY,
    description: '14 days by default.',
    example: 'P14D',
  })
  expiresIn?: number;
}

export class FirstModeratorCode {
  @Text({ max: 200, description: 'From the link that the server prints as it starts.' })
  code!: string;
}

export class NewReport {
  @Text({ max: 200, description: "The reported player's name.", example: 'борис' })
  player!: string;

  @Prose({ max: 2000, example: 'Insults after every shot.' })
  text!: string;

  @IdField({
    optional: true,
    description: 'A game between you. Moderators get a copy of its messages.',
  })
  gameId?: string;
}

export class ReportsQuery extends PageQuery {
  @Choice(['open', 'closed'], { optional: true })
  status?: 'open' | 'closed';
}

export class MembersQuery extends PageQuery {
  @Text({ optional: true, max: 200, description: 'Any part of a name.' })
  name?: string;
}

export class LogQuery extends PageQuery {
  @QueryBoolean({ optional: true, description: '`true` leaves out what was only read.' })
  changes?: boolean;
}
