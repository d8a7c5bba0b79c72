import { NO_HOUSE_RULES } from '../../kit/rules/house-rules';
import type { Ruleset } from '../../kit/rules/ruleset';
import { battleshipRules } from './rules';
import { stats } from './stats';
import type { BattleshipTypes } from './types';

export const battleship: Ruleset<BattleshipTypes> = {
  name: 'Battleship',
  russianName: 'Морской бой',
  versions: [{ rulesFor: () => battleshipRules }],
  houseRules: NO_HOUSE_RULES,
  moveTypes: ['place-fleet', 'shot'],
  moveEventTypes: ['fleet-placed', 'shot-fired'],
  reasons: ['fleet-sunk'],
  stats,
};
