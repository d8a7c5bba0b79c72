import { otherSeat, type Seat } from '../../kit/rules/seat';
import { HOLE_NAMES, MIDDLE_HOLES, SIDE_HOLES, SIDES } from '../rules/board';
import type { Board, LadyaHouseRules } from '../rules/types';
import {
  ASLEEP_CODES,
  AWAKE_CODES,
  AWAKE_WORTH,
  bestGains,
  THROW_CHANCES,
  THROWS,
} from './material';

const HOLES = HOLE_NAMES.length;

// Where each of one side's features stands. Holes are numbered as if that side were seat 0.
const AWAKE_ON = 0;
const ASLEEP_ON = AWAKE_ON + HOLES;
const AWAKE_COUNT_IS = ASLEEP_ON + SIDE_HOLES;
const CREW_SIZE_IS = AWAKE_COUNT_IS + SIDE_HOLES + 1;
const CREW_SIZE = CREW_SIZE_IS + SIDE_HOLES + 1;
const AWAKE_COUNT = CREW_SIZE + 1;
const LOG_MATERIAL = AWAKE_COUNT + 1;
const MEAN_CAPTURE = LOG_MATERIAL + 1;
const MEAN_CAPTURE_SHARE = MEAN_CAPTURE + 1;
const CAPTURE_CHANCE = MEAN_CAPTURE_SHARE + 1;
const AWAKE_CAPTURE_CHANCE = CAPTURE_CHANCE + 1;
const CHASES = AWAKE_CAPTURE_CHANCE + 1;
const SLEEPERS_AHEAD = CHASES + 1;
const PER_SIDE = SLEEPERS_AHEAD + 1;

/** The thrower's features, the opponent's, and a constant. */
export const FEATURE_COUNT = 2 * PER_SIDE + 1;

/** The features of a position that are not zero. One list is reused for many positions. */
export class Features {
  readonly indices = new Uint16Array(FEATURE_COUNT);
  readonly values = new Float64Array(FEATURE_COUNT);
  length = 0;
  private readonly gains = new Float64Array(THROWS.length);

  /** Values are scaled and centred to lie mostly within ±1, where learning is quickest. */
  read(board: Board, thrower: Seat, houseRules: LadyaHouseRules): this {
    const waiter = otherSeat(thrower);
    this.length = 0;
    const throwerMaterial = this.addCrew(board, thrower, 0);
    const waiterMaterial = this.addCrew(board, waiter, PER_SIDE);
    this.addThreats(board, thrower, 0, waiterMaterial, houseRules);
    this.addThreats(board, waiter, PER_SIDE, throwerMaterial, houseRules);
    this.addPursuit(board, thrower, 0);
    this.addPursuit(board, waiter, PER_SIDE);
    this.add(FEATURE_COUNT - 1, 1);
    return this;
  }

  private add(index: number, value: number): void {
    if (value === 0) return;
    this.indices[this.length] = index;
    this.values[this.length++] = value;
  }

  /** Returns the side's material. */
  private addCrew(board: Board, seat: Seat, side: number): number {
    let awake = 0;
    let asleep = 0;
    for (let hole = 0; hole < HOLES; hole++) {
      const code = board.charCodeAt(hole);
      if (code === AWAKE_CODES[seat]) {
        awake++;
        this.add(side + AWAKE_ON + (seat === 0 ? hole : mirrored(hole)), 0.5);
      } else if (code === ASLEEP_CODES[seat]) {
        asleep++;
        this.add(side + ASLEEP_ON + hole - SIDES[seat][0], 0.25);
      }
    }
    const material = asleep + AWAKE_WORTH * awake;
    this.add(side + AWAKE_COUNT_IS + awake, 0.5);
    this.add(side + CREW_SIZE_IS + awake + asleep, 0.5);
    this.add(side + CREW_SIZE, (awake + asleep - 6) / 4);
    this.add(side + AWAKE_COUNT, (awake - 2) / 2);
    this.add(side + LOG_MATERIAL, Math.log(material / 10));
    return material;
  }

  /** What the side's next throw could capture. */
  private addThreats(
    board: Board,
    seat: Seat,
    side: number,
    enemyMaterial: number,
    houseRules: LadyaHouseRules,
  ): void {
    bestGains(board, seat, houseRules, 0, this.gains);
    let mean = 0;
    let anyChance = 0;
    let awakeChance = 0;
    for (let thrown = 0; thrown < THROWS.length; thrown++) {
      const gain = this.gains[thrown];
      mean += THROW_CHANCES[thrown] * gain;
      if (gain > 0) anyChance += THROW_CHANCES[thrown];
      if (gain >= AWAKE_WORTH) awakeChance += THROW_CHANCES[thrown];
    }
    this.add(side + MEAN_CAPTURE, mean / 2);
    this.add(side + MEAN_CAPTURE_SHARE, (4 * mean) / enemyMaterial);
    this.add(side + CAPTURE_CHANCE, anyChance);
    this.add(side + AWAKE_CAPTURE_CHANCE, awakeChance);
  }

  /** Slower threats: enemies further up the middle row, and sleepers in a raider's way. */
  private addPursuit(board: Board, seat: Seat, side: number): void {
    const enemy = otherSeat(seat);
    let chasers = 0;
    let chases = 0;
    for (let hole = SIDE_HOLES; hole < SIDE_HOLES + MIDDLE_HOLES; hole++) {
      const code = board.charCodeAt(hole);
      if (code === AWAKE_CODES[seat]) chasers++;
      else if (code === AWAKE_CODES[enemy]) chases += chasers;
    }
    let sleepers = 0;
    let sleepersAhead = 0;
    for (const hole of SIDES[enemy]) {
      const code = board.charCodeAt(hole);
      if (code === ASLEEP_CODES[enemy]) sleepers++;
      else if (code === AWAKE_CODES[seat]) sleepersAhead += sleepers;
    }
    this.add(side + CHASES, Math.sqrt(chases) / 2);
    this.add(side + SLEEPERS_AHEAD, Math.sqrt(sleepersAhead) / 3);
  }
}

/** The same hole with the sides `a` and `b` swapped. */
function mirrored(hole: number): number {
  const across = SIDE_HOLES + MIDDLE_HOLES;
  if (hole < SIDE_HOLES) return hole + across;
  return hole < across ? hole : hole - across;
}
