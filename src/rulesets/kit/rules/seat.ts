/** Seat 0 created the game; seat 1 joined it. */
export type Seat = 0 | 1;

/** Who is looking: a seated player, or `null` for everyone else. */
export type Viewer = Seat | null;

/** One value per seat. */
export type Pair<T> = readonly [T, T];

export const SEATS: Pair<Seat> = [0, 1];

export const otherSeat = (seat: Seat): Seat => (seat === 0 ? 1 : 0);

export const bySeat = <T>(valueOf: (seat: Seat) => T): Pair<T> => [valueOf(0), valueOf(1)];

export const withSeat = <T>(pair: Pair<T>, seat: Seat, value: T): Pair<T> =>
  seat === 0 ? [value, pair[1]] : [pair[0], value];
