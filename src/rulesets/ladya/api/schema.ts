import {
  array,
  boolean,
  choice,
  exactly,
  type Fields,
  integer,
  model,
  named,
  nullable,
  object,
  text,
} from '../../../platform/schema/schema';
import { eventSchemas, PLY } from '../../kit/api/event.schema';
import { SEAT } from '../../kit/api/seat.schema';
import {
  FACES,
  type LadyaEventView,
  type LadyaHouseRules,
  type LadyaOrders,
  type LadyaStats,
  type LadyaView,
  type SailedStep,
  type SailorView,
} from '../rules/types';

const HOLE = named(
  'Hole',
  '`a1`–`a12` and `b1`–`b12` are the sides of the boat, and `m1`–`m13` its middle row.',
  text('a1', { pattern: '^([abm]([1-9]|1[0-2])|m13)$' }),
);

const DICE = exactly(2, named('Face', 'A face of a die. `A` counts one.', choice(FACES)));

const SAILOR = model<SailorView>('Sailor', 'A piece on the boat.', {
  hole: HOLE,
  seat: SEAT,
  awake: boolean(false),
});

const STEP = model<SailedStep>('SailedStep', 'A step as it was played.', {
  from: HOLE,
  to: HOLE,
  woke: boolean(true),
  captured: boolean(false),
});

export const LADYA_STATE = model<LadyaView>('LadyaState', 'Ладья.', {
  ruleset: choice(['ladya']),
  dice: nullable(DICE).describe('Thrown and not yet played.'),
  sailors: array(SAILOR),
});

const event = eventSchemas<LadyaEventView>();

export const LADYA_EVENTS = {
  'opening-thrown': event('opening-thrown', 'One attempt to decide who starts.', {
    dice: DICE.describe("Seat 0's die, then seat 1's."),
  }),
  'dice-thrown': event('dice-thrown', 'The throw for a turn.', { seat: SEAT, dice: DICE }),
  sailed: event('sailed', 'A throw was played.', {
    seat: SEAT,
    ply: PLY,
    dice: DICE,
    steps: array(STEP).with({ minItems: 1, maxItems: 2 }),
  }),
  passed: event('passed', 'The throw could not be played.', { seat: SEAT }),
};

export const LADYA_ORDERS: Fields<LadyaOrders> = {
  playForced: boolean(true),
};

export const LADYA_STATS = model<LadyaStats>('LadyaStats', "A player's captures and dice.", {
  captures: integer(0),
  sailorsLost: integer(0),
  faces: object<LadyaStats['faces']>({
    A: integer(0),
    II: integer(0),
    III: integer(0),
    IV: integer(0),
  }).describe('How often each face came up, opening throws aside.'),
});

export const LADYA_HOUSE_RULES: Fields<LadyaHouseRules> = {
  wakeStep: boolean(true).describe(
    'Ladya: whether the `A` that wakes a sailor also counts as one hole of its leap. `true` by default.',
  ),
};
