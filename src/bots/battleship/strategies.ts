import { cellName } from '../../engine/battleship/cell';
import { randomFleet } from '../../engine/battleship/random-fleet';
import type { BattleshipMove, BattleshipView, Cell, Ship } from '../../engine/battleship/types';
import type { Random } from '../../engine/chance';
import { otherSeat } from '../../engine/seat';
import type { Strategies, Strategy } from '../strategy';
import { type Chart, chartOf } from './chart';
import { packedFleet } from './packed-fleet';
import { carelessShot, overlapShot } from './simple-shots';
import { thriftyShot } from './thrifty-shot';

const strategy = (
  place: (random: Random) => readonly Ship[],
  aim: (chart: Chart, random: Random) => Cell,
): Strategy<BattleshipView, BattleshipMove> => ({
  move: ({ phase, boards }, seat, random) =>
    phase === 'placing'
      ? { type: 'place-fleet', ships: place(random).map((ship) => ship.map(cellName)) }
      : { type: 'shot', cell: cellName(aim(chartOf(boards[otherSeat(seat)]), random)) },
});

export const battleshipStrategies: Strategies<BattleshipView, BattleshipMove> = {
  easy: strategy(randomFleet, carelessShot),
  medium: strategy(randomFleet, overlapShot),
  hard: strategy(packedFleet, thriftyShot),
};
