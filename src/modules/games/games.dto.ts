import { ApiExtraModels } from '@nestjs/swagger';
import { VISIBILITIES, type Visibility } from '../../engine/events';
import {
  BooleanField,
  Choice,
  Choices,
  Field,
  InvalidField,
  OneOf,
  Parsed,
  QueryInteger,
  Text,
} from '../../platform/schema/fields';
import { isRecord } from '../../platform/schema/input';
import { ENTROPY } from '../../rulesets/kit/rules/chance';
import { type HouseRules, RULESET_IDS, type RulesetId } from '../../rulesets/rules';
import { NEW_HOUSE_RULES } from './house-rules.schema';
import { TIME_CONTROLS, type TimeControlBody } from './time-control.dto';

export const EXTRAS = ['state', 'legalMoves'] as const;
export type Extra = (typeof EXTRAS)[number];

const Entropy = (): PropertyDecorator =>
  Parsed(
    { optional: true, description: 'Your own part in the dice and the coin.', example: 'salt-7' },
    { pattern: ENTROPY.source },
    (text) => (ENTROPY.test(text) ? text : new InvalidField('must be up to 64 of A-Z a-z 0-9 _ -')),
  );

export const Invite = (): PropertyDecorator =>
  Parsed(
    { optional: true, description: 'The invite code of a private game or tournament.' },
    {},
    (text) => text.trim().toLowerCase(),
  );

export const Include = (): PropertyDecorator =>
  Choices(EXTRAS, {
    optional: true,
    description: '`legalMoves` adds your moves, ready to post. `state` adds the position to lists.',
  });

@ApiExtraModels(...Object.values(TIME_CONTROLS.members))
export class NewGame {
  @Choice(RULESET_IDS, { example: RULESET_IDS[0] })
  ruleset!: RulesetId;

  @Text({
    optional: true,
    max: 200,
    description: 'The name of the only player who may join. A built-in opponent joins at once.',
    example: 'борис',
  })
  opponent?: string;

  @Choice(VISIBILITIES, { optional: true, description: '`public` by default.' })
  visibility?: Visibility;

  @OneOf(TIME_CONTROLS, { optional: true, description: 'Three days a move by default.' })
  timeControl?: TimeControlBody;

  @BooleanField({
    optional: true,
    description: 'A rated game is public, and has a clock and the default house rules.',
    example: false,
  })
  rated?: boolean;

  // Which fields it may have depends on `ruleset`, so `settingsOf` checks them.
  @Field(
    { optional: true, description: "The ruleset's defaults, for any that you leave out." },
    { type: 'object', allOf: [NEW_HOUSE_RULES.json] },
    (value) => (isRecord(value) ? value : new InvalidField('must be an object')),
  )
  houseRules?: Partial<HouseRules>;

  @Entropy()
  entropy?: string;
}

export class Rematch {
  @Entropy()
  entropy?: string;
}

export class Join extends Rematch {
  @Invite()
  invite?: string;
}

export class IncludeQuery {
  @Include()
  include?: Extra[];
}

export class ReplayQuery {
  @QueryInteger({ optional: true, min: 1, description: 'The game as it stood after this event.' })
  at?: number;

  @Invite()
  invite?: string;
}

export class GameQuery extends ReplayQuery {
  @Include()
  include?: Extra[];
}
