import type { Seat } from '../../kit/rules/seat';
import type { Board, LadyaHouseRules } from '../rules/types';
import type { Judge } from './choice';
import { FEATURE_COUNT, Features } from './features';

/** Unit 0 is linear and the rest are rectified. */
export const UNITS = 24;

/** A row of `UNITS` weights for each feature, then one row for the output. */
export const OUTPUT_ROW = FEATURE_COUNT * UNITS;
export const WEIGHT_COUNT = OUTPUT_ROW + UNITS;

/** A network with one hidden layer, which estimates who will win. */
export class Network {
  // The last estimate's workings. Only training reads them.
  readonly features = new Features();
  readonly units = new Float64Array(UNITS);

  constructor(readonly weights: Float64Array) {
    if (weights.length !== WEIGHT_COUNT) {
      throw new Error(`The network needs ${WEIGHT_COUNT} weights, not ${weights.length}.`);
    }
  }

  /** The log-odds that the seat about to throw wins. Both sides must have a sailor. */
  logOdds(board: Board, thrower: Seat, houseRules: LadyaHouseRules): number {
    const { weights, units } = this;
    const { indices, values, length } = this.features.read(board, thrower, houseRules);
    let sum = 0;
    // Four units a pass keep their sums in registers, which is much quicker than one.
    for (let unit = 0; unit < UNITS; unit += 4) {
      let [a, b, c, d] = [0, 0, 0, 0];
      for (let feature = 0; feature < length; feature++) {
        const at = indices[feature] * UNITS + unit;
        const value = values[feature];
        a += weights[at] * value;
        b += weights[at + 1] * value;
        c += weights[at + 2] * value;
        d += weights[at + 3] * value;
      }
      units[unit] = a;
      units[unit + 1] = b;
      units[unit + 2] = c;
      units[unit + 3] = d;
    }
    for (let unit = 0; unit < UNITS; unit++) {
      if (unit > 0 && units[unit] < 0) units[unit] = 0;
      sum += units[unit] * weights[OUTPUT_ROW + unit];
    }
    return sum;
  }

  readonly judge: Judge = (board, seat, thrower, houseRules) =>
    (thrower === seat ? 1 : -1) * this.logOdds(board, thrower, houseRules);
}
