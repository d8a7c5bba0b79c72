import { NO_HOUSE_RULES } from '../../kit/rules/house-rules';
import { redrawing } from '../../kit/rules/move-reader';
import { hex, list, text } from '../../kit/rules/published';
import type { Ruleset } from '../../kit/rules/ruleset';
import { SALT_BYTES } from './commitment';
import { battleshipRules } from './rules';
import { stats } from './stats';
import { BATTLESHIP_REFUSALS, type BattleshipTypes } from './types';

export const battleship: Ruleset<BattleshipTypes> = {
  name: 'Battleship',
  russianName: 'Морской бой',
  versions: [{ rulesFor: () => battleshipRules }],
  houseRules: NO_HOUSE_RULES,
  moveTypes: ['place-fleet', 'shot'],
  moveEventTypes: ['fleet-placed', 'shot-fired'],
  moveReaders: {
    'fleet-placed': ({ ships, salt }) => ({
      move: {
        type: 'place-fleet',
        ships: list(ships, 'ships').map((ship) =>
          list(ship, 'ship').map((cell) => text(cell, 'cell')),
        ),
      },
      random: redrawing(hex(salt, 'salt', SALT_BYTES)),
    }),
    'coin-tossed': null,
    'shot-fired': ({ cell }) => ({ move: { type: 'shot', cell: text(cell, 'cell') } }),
  },
  refusals: BATTLESHIP_REFUSALS,
  reasons: ['fleet-sunk'],
  stats,
};
