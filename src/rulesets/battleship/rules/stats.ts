import type { StatRules } from '../../kit/rules/ruleset';
import { otherSeat } from '../../kit/rules/seat';
import { SIDE } from './cell';
import { FLEET_SIZES } from './fleet';
import { type BattleshipTypes, MARK } from './types';

export const stats: StatRules<BattleshipTypes> = {
  count({ boards }, seat) {
    const target = boards[otherSeat(seat)];
    const marks = [...target.marks];
    const isHit = (mark: string): boolean => mark === MARK.hit || mark === MARK.sunk;
    const shots = marks.map((mark) => Number(isHit(mark) || mark === MARK.miss));
    return [marks.filter(isHit).length, FLEET_SIZES.length - target.afloat.length, ...shots];
  },
  view([hits, shipsSunk, ...byCell]) {
    const shots = byCell.reduce((sum, count) => sum + count);
    return {
      shots,
      hits,
      accuracy: shots > 0 ? hits / shots : null,
      shipsSunk,
      heatMap: Array.from({ length: SIDE }, (_, row) => byCell.slice(row * SIDE, (row + 1) * SIDE)),
    };
  },
};
