import type { Seat } from '../../kit/rules/seat';
import type { Board, LadyaHouseRules } from '../rules/types';
import { cellsOf } from './cells';
import { Network } from './network';
import { Search } from './search';
import { WEIGHTS } from './weights';

const NETWORK = new Network(Float64Array.from(WEIGHTS));

/** The chance to win of a seat that has just sailed or passed, looking `depth` throws ahead. */
export const chanceAfter = (
  board: Board,
  seat: Seat,
  thrower: Seat,
  houseRules: LadyaHouseRules,
  depth: number,
): number => new Search(NETWORK, houseRules).chanceAfter(cellsOf(board), seat, thrower, depth);
