import type { Random } from '../../../platform/primitives/random';
import type { Strategies, Strategy } from '../../kit/bots/strategy';
import { otherSeat } from '../../kit/rules/seat';
import { cellName } from '../rules/cell';
import { randomFleet } from '../rules/random-fleet';
import type { BattleshipTypes, Cell, Ship } from '../rules/types';
import { packedFleet } from './packed-fleet';
import { carelessShot, overlapShot } from './simple-shots';
import { type TargetMap, targetMapOf } from './target-map';
import { weightedShot } from './weighted-shot';

const strategy = (
  place: (random: Random) => readonly Ship[],
  aim: (targets: TargetMap, random: Random) => Cell,
): Strategy<BattleshipTypes> => ({
  move: ({ phase, boards }, seat, random) =>
    phase === 'placing'
      ? { type: 'place-fleet', ships: place(random).map((ship) => ship.map(cellName)) }
      : { type: 'shot', cell: cellName(aim(targetMapOf(boards[otherSeat(seat)]), random)) },
});

export const battleshipStrategies: Strategies<BattleshipTypes> = {
  easy: strategy(randomFleet, carelessShot),
  medium: strategy(randomFleet, overlapShot),
  hard: strategy(packedFleet, weightedShot),
};
