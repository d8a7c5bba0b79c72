import { bySeat, otherSeat, type Pair, type Seat, SEATS } from '../../kit/rules/seat';
import type { Board, Hole } from './types';

export const SIDE_HOLES = 12;
export const MIDDLE_HOLES = 13;

const run = (first: Hole, length: number): Hole[] =>
  Array.from({ length }, (_, offset) => first + offset);

/** Each row is listed from the stern. */
const MIDDLE: readonly Hole[] = run(SIDE_HOLES, MIDDLE_HOLES);
export const SIDES: Pair<readonly Hole[]> = [
  run(0, SIDE_HOLES),
  run(SIDE_HOLES + MIDDLE_HOLES, SIDE_HOLES),
];

export const HOLE_NAMES: readonly string[] = [
  ...SIDES[0].map((_, index) => `a${index + 1}`),
  ...MIDDLE.map((_, index) => `m${index + 1}`),
  ...SIDES[1].map((_, index) => `b${index + 1}`),
];

export const holeName = (hole: Hole): string => HOLE_NAMES[hole];

/** The hole of a name as `holeName` spells it, or -1. */
export const holeNamed = (name: string): Hole => HOLE_NAMES.indexOf(name);

export const EMPTY = '.';
export const ASLEEP: Pair<string> = ['x', 'o'];
export const AWAKE: Pair<string> = ['X', 'O'];

export const START: Board =
  ASLEEP[0].repeat(SIDE_HOLES) + EMPTY.repeat(MIDDLE_HOLES) + ASLEEP[1].repeat(SIDE_HOLES);

/** For each seat, the hole that follows each hole. After its own side a route is a loop. */
const NEXT: Pair<readonly Hole[]> = bySeat((seat) => {
  const route = [...SIDES[seat].toReversed(), ...MIDDLE, ...SIDES[otherSeat(seat)].toReversed()];
  return HOLE_NAMES.map((_, hole) => route[route.indexOf(hole) + 1] ?? MIDDLE[0]);
});

/** Where a sailor of this seat lands after `distance` holes. */
export function ahead(seat: Seat, from: Hole, distance: number): Hole {
  let hole = from;
  for (let left = distance; left > 0; left--) hole = NEXT[seat][hole];
  return hole;
}

export const holds = (board: Board, hole: Hole, seat: Seat): boolean =>
  board[hole] === AWAKE[seat] || board[hole] === ASLEEP[seat];

export const ownerAt = (board: Board, hole: Hole): Seat | null =>
  SEATS.find((seat) => holds(board, hole, seat)) ?? null;

export const isAwake = (board: Board, hole: Hole): boolean => AWAKE.includes(board[hole]);

export function awakeSailors(board: Board, seat: Seat): Hole[] {
  const holes: Hole[] = [];
  for (let hole = 0; hole < board.length; hole++) if (board[hole] === AWAKE[seat]) holes.push(hole);
  return holes;
}

/** The only sleeper that may wake: the one nearest the stern. */
export function nextSleeper(board: Board, seat: Seat): Hole | null {
  const hole = board.indexOf(ASLEEP[seat]);
  return hole < 0 ? null : hole;
}

export function crewSize(board: Board, seat: Seat): number {
  let size = 0;
  for (let hole = 0; hole < board.length; hole++) if (holds(board, hole, seat)) size++;
  return size;
}

/** Moves a sailor, who is then awake, and removes whoever stood there. Checks nothing. */
export function afterStep(board: Board, seat: Seat, from: Hole, to: Hole): Board {
  return from < to
    ? board.slice(0, from) + EMPTY + board.slice(from + 1, to) + AWAKE[seat] + board.slice(to + 1)
    : board.slice(0, to) + AWAKE[seat] + board.slice(to + 1, from) + EMPTY + board.slice(from + 1);
}
