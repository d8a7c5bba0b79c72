import { otherSeat, type Seat } from '../../kit/rules/seat';
import type { Hole, LadyaHouseRules } from '../rules/types';
import {
  ASLEEP_CODES,
  AWAKE_CODES,
  type Cells,
  EMPTY_CODE,
  HIGH_PIPS,
  HOLES,
  LANDINGS,
  LOW_PIPS,
  THROW_CHANCES,
  THROWS,
} from './cells';

/** A sailor counts 1, and this much more when awake. */
const WAKING_WORTH = 2.5;
export const AWAKE_WORTH = 1 + WAKING_WORTH;

/** The prize of a hole that holds one's own sailor. */
const BLOCKED = -1;

// Scratch space, written afresh by every call: allocating it would cost more than the sums.
const prizes = new Float64Array(HOLES);
const awake = new Uint8Array(HOLES);

/** The seat's material less the opponent's. */
export function materialLead(cells: Cells, seat: Seat): number {
  const enemy = otherSeat(seat);
  let lead = 0;
  for (let hole = 0; hole < HOLES; hole++) {
    const code = cells[hole];
    if (code === AWAKE_CODES[seat]) lead += AWAKE_WORTH;
    else if (code === ASLEEP_CODES[seat]) lead += 1;
    else if (code === AWAKE_CODES[enemy]) lead -= AWAKE_WORTH;
    else if (code === ASLEEP_CODES[enemy]) lead -= 1;
  }
  return lead;
}

/** What two steps capture, or `BLOCKED`. One may land where the other has just left. */
function splitPrize(from: Hole, to: Hole, otherFrom: Hole, otherTo: Hole): number {
  if (from === otherFrom || to === otherTo) return BLOCKED;
  const prize = to === otherFrom ? 0 : prizes[to];
  const otherPrize = otherTo === from ? 0 : prizes[otherTo];
  return prize === BLOCKED || otherPrize === BLOCKED ? BLOCKED : prize + otherPrize;
}

/** The most that a given step captures together with a second step of `die` by an awake sailor. */
function bestSplit(landings: Uint8Array, count: number, from: Hole, to: Hole, die: number): number {
  let best = BLOCKED;
  for (let index = 0; index < count; index++) {
    const other = awake[index];
    const prize = splitPrize(from, to, other, landings[die * HOLES + other]);
    if (prize > best) best = prize;
  }
  return best;
}

/**
 * Writes to `gains` the most material that the seat can win with each of `THROWS`, counting a wake
 * as `wakingWorth`. It agrees with trying all the engine's sails, but builds no boards.
 */
export function bestGains(
  cells: Cells,
  seat: Seat,
  { wakeStep }: LadyaHouseRules,
  wakingWorth: number,
  gains: Float64Array,
): void {
  const ownAwake = AWAKE_CODES[seat];
  const ownAsleep = ASLEEP_CODES[seat];
  const enemyAwake = AWAKE_CODES[otherSeat(seat)];
  const landings = LANDINGS[seat];
  let count = 0;
  let sleeper = -1;
  for (let hole = 0; hole < HOLES; hole++) {
    const code = cells[hole];
    if (code === ownAwake) {
      awake[count++] = hole;
      prizes[hole] = BLOCKED;
    } else if (code === ownAsleep) {
      if (sleeper < 0) sleeper = hole;
      prizes[hole] = BLOCKED;
    } else if (code === enemyAwake) prizes[hole] = AWAKE_WORTH;
    else prizes[hole] = code === EMPTY_CODE ? 0 : 1;
  }

  for (let thrown = 0; thrown < THROWS.length; thrown++) {
    const low = LOW_PIPS[thrown];
    const high = HIGH_PIPS[thrown];
    const leap = (low + high) * HOLES;
    let best = 0;
    for (let index = 0; index < count; index++) {
      const from = awake[index];
      const leapPrize = prizes[landings[leap + from]];
      if (leapPrize > best) best = leapPrize;
      // A split that gains anything has a step that captures, so only those are paired up.
      const near = landings[low * HOLES + from];
      const far = landings[high * HOLES + from];
      if (prizes[near] > 0) best = Math.max(best, bestSplit(landings, count, from, near, high));
      if (prizes[far] > 0) best = Math.max(best, bestSplit(landings, count, from, far, low));
    }
    if (low === 1 && sleeper >= 0) {
      let prize = prizes[landings[(wakeStep ? leap : high * HOLES) + sleeper]];
      if (prize === BLOCKED) {
        prize = bestSplit(landings, count, sleeper, landings[HOLES + sleeper], high);
      }
      if (prize !== BLOCKED) best = Math.max(best, wakingWorth + prize);
    }
    gains[thrown] = best;
  }
}

const throwGains = new Float64Array(THROWS.length);

/** The material that the seat wins on average with its next throw, if it takes the most. */
export function expectedGain(cells: Cells, seat: Seat, houseRules: LadyaHouseRules): number {
  bestGains(cells, seat, houseRules, WAKING_WORTH, throwGains);
  let mean = 0;
  for (let thrown = 0; thrown < THROWS.length; thrown++) {
    mean += THROW_CHANCES[thrown] * throwGains[thrown];
  }
  return mean;
}
