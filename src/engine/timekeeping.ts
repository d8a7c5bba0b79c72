import { DAY } from '../platform/primitives/duration';
import {
  bySeat,
  otherSeat,
  type Pair,
  type Seat,
  SEATS,
  withSeat,
} from '../rulesets/kit/rules/seat';
import { afterElapsing, type Clock, deadlineOf } from './clock';
import type { ClockAdjusted, GameEvent } from './events';
import { canAbort, deadlineFor, type Game } from './game';

const WAITING_LIMIT = 14 * DAY;
const SHARE_LEFT_AT_REMINDER = 0.2;

/** A time during which nobody could have moved. */
export interface Outage {
  readonly beganAt: number;
  readonly endedAt: number;
}

export const expiryOf = (game: Game): number | null =>
  game.status === 'waiting' ? game.createdAt + WAITING_LIMIT : null;

export function earliest(instants: readonly (number | null)[]): number | null {
  const known = instants.filter((instant) => instant !== null);
  return known.length > 0 ? Math.min(...known) : null;
}

export const nextDeadline = (game: Game): number | null =>
  earliest(SEATS.map((seat) => deadlineFor(game, seat)));

/** When a seat will have used 80% of the time that it had for its decision. */
export function reminderTime(game: Game, seat: Seat): number | null {
  const deadline = deadlineFor(game, seat);
  const allowed = game.clocks[seat].decision?.allowed ?? 0;
  return deadline === null ? null : deadline - Math.round(allowed * SHARE_LEFT_AT_REMINDER);
}

/**
 * What time alone has done to a game by `now`. It comes before every command, so nothing done after
 * a deadline saves a game, and no clock runs out before an outage is given back.
 */
export function settle(game: Game, now: number, outages: readonly Outage[]): GameEvent[] {
  const expiry = expiryOf(game);
  if (expiry !== null && now >= expiry) return [{ type: 'game-aborted', reason: 'expired' }];

  const deadlines = bySeat((seat) => extended(deadlineFor(game, seat), game.updatedAt, outages));
  const late = SEATS.find((seat) => now >= (deadlines[seat] ?? Infinity));
  if (late !== undefined) {
    return canAbort(game)
      ? [{ type: 'game-aborted', reason: 'timeout' }]
      : [{ type: 'game-finished', winner: otherSeat(late), reason: 'timeout' }];
  }
  if (SEATS.every((seat) => deadlines[seat] === deadlineFor(game, seat))) return [];
  const clocks = bySeat((seat): Clock => {
    const deadline = deadlines[seat];
    const clock = game.clocks[seat];
    return deadline === null ? clock : { ...clock, remaining: deadline - now };
  });
  return [adjustment('outage', clocks, now)];
}

/** Stops or restarts a seat's clock from where it stands, in a game that allows vacations. */
export function pause(game: Game, seat: Seat, paused: boolean, now: number): GameEvent[] {
  const applies = game.status === 'active' && game.settings.timeControl.vacation;
  if (!applies || game.clocks[seat].paused === paused) return [];
  const clocks = bySeat((each) => afterElapsing(game.clocks[each], game.updatedAt, now));
  return [adjustment('vacation', withSeat(clocks, seat, { ...clocks[seat], paused }), now)];
}

/** Outages before the last event were given back then. */
function extended(
  deadline: number | null,
  since: number,
  outages: readonly Outage[],
): number | null {
  if (deadline === null) return null;
  return outages.reduce(
    (due, { beganAt, endedAt }) =>
      endedAt > since && due > beganAt ? due + endedAt - Math.max(beganAt, since) : due,
    deadline,
  );
}

const adjustment = (
  cause: ClockAdjusted['cause'],
  clocks: Pair<Clock>,
  now: number,
): ClockAdjusted => ({
  type: 'clock-adjusted',
  cause,
  clocks: bySeat((seat) => {
    const { remaining, paused } = clocks[seat];
    return { remaining, paused, deadline: deadlineOf(clocks[seat], now) };
  }),
});
