import type { ServerRuleset } from '../kit/api/server-ruleset';
import { ORDER_FIELDS, SailMove } from './api/dto';
import { LADYA_ROWS } from './api/rows';
import {
  LADYA_EVENTS,
  LADYA_HOUSE_RULES,
  LADYA_ORDERS,
  LADYA_STATE,
  LADYA_STATS,
} from './api/schema';
import { narrateLadya } from './drawing/narration';
import { ladyaPicture } from './drawing/picture';
import { ladyaText } from './drawing/text';
import { houseRuleWords, NO_CREW } from './drawing/words';
import { holeNamed } from './rules/board';
import { illegalSail } from './rules/refusals';
import type { LadyaTypes } from './rules/types';

export const ladyaServer: ServerRuleset<LadyaTypes> = {
  requests: { moves: { sail: SailMove }, orders: ORDER_FIELDS },
  schemas: {
    state: LADYA_STATE,
    events: LADYA_EVENTS,
    houseRules: LADYA_HOUSE_RULES,
    orders: LADYA_ORDERS,
    stats: LADYA_STATS,
  },
  examples: {
    moves: {
      'A first sail, if seat 0 throws A and III': {
        type: 'sail',
        steps: [{ from: 'a1', to: 'm4' }],
      },
    },
    orders: { playForced: true },
    refusals: [illegalSail('no-sailor', 'There is no sailor at m3.', [holeNamed('m3')])],
  },
  rows: LADYA_ROWS,
  renderer: {
    reasons: { 'crew-captured': NO_CREW },
    houseRules: houseRuleWords,
    text: ladyaText,
    picture: ladyaPicture,
    narrate: narrateLadya,
  },
};
