import { otherSeat, type Seat } from '../../kit/rules/seat';
import type { LadyaHouseRules } from '../rules/types';
import { ASLEEP_CODES, AWAKE_CODES, type Cells, forEachSail, HOLES, THROW_CHANCES } from './cells';
import { CERTAIN, endingIndex } from './endings';
import { SOLVED_ENDINGS } from './endings-table';
import type { Network } from './network';

const ENDINGS = Buffer.from(SOLVED_ENDINGS, 'base64');

function isWipedOut(cells: Cells, seat: Seat): boolean {
  const [awake, asleep] = [AWAKE_CODES[seat], ASLEEP_CODES[seat]];
  for (let hole = 0; hole < HOLES; hole++)
    if (cells[hole] === awake || cells[hole] === asleep) return false;
  return true;
}

/** Chances to win with best play: exact in an ending, and before it the network's, some throws ahead. */
export class Search {
  constructor(
    private readonly network: Network,
    private readonly houseRules: LadyaHouseRules,
  ) {}

  /** The chance of a seat which has just sailed or passed, with `thrower` to throw next. */
  chanceAfter(cells: Cells, seat: Seat, thrower: Seat, depth: number): number {
    if (isWipedOut(cells, otherSeat(seat))) return 1;
    const chance = this.throwersChance(cells, thrower, depth);
    return thrower === seat ? chance : 1 - chance;
  }

  private throwersChance(cells: Cells, thrower: Seat, depth: number): number {
    const ending = endingIndex(cells, thrower);
    if (ending >= 0) return ENDINGS.readUInt16LE(2 * ending) / CERTAIN;
    if (depth === 0) return this.network.chance(cells, thrower, this.houseRules);

    let mean = 0;
    let passed: number | undefined;
    for (const [thrown, likelihood] of THROW_CHANCES.entries()) {
      const next = thrown === 0 ? thrower : otherSeat(thrower);
      let best = -1;
      forEachSail(cells, thrower, thrown, this.houseRules, () => {
        best = Math.max(best, this.chanceAfter(cells, thrower, next, depth - 1));
      });
      if (best < 0)
        best = passed ??= this.chanceAfter(cells, thrower, otherSeat(thrower), depth - 1);
      mean += likelihood * best;
    }
    return mean;
  }
}
