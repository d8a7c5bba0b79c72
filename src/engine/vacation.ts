import { DAY } from '../platform/primitives/duration';
import { type Outage, uptime } from './timekeeping';

const FIRST_ALLOWANCE = 14 * DAY;
const MAX_ALLOWANCE = 30 * DAY;
const DAYS_TO_EARN_ONE = 8;

/** An allowance as it stood at `asOf`. While on vacation it is spent, and does not grow. */
export interface Vacation {
  readonly active: boolean;
  readonly remaining: number;
  readonly asOf: number;
}

export const firstVacation = (signedUpAt: number): Vacation => ({
  active: false,
  remaining: FIRST_ALLOWANCE,
  asOf: signedUpAt,
});

/** The allowance at `now`. An outage spends none of it, as it runs no clock. */
export function vacationAt(
  { active, remaining, asOf }: Vacation,
  now: number,
  outages: readonly Outage[] = [],
): Vacation {
  const elapsed = uptime(asOf, now, active ? outages : []);
  if (active && elapsed < remaining) return { active, remaining: remaining - elapsed, asOf: now };
  const [left, earning] = active ? [0, elapsed - remaining] : [remaining, elapsed];
  const grown = left + Math.floor(earning / DAYS_TO_EARN_ONE);
  return { active: false, remaining: Math.min(grown, MAX_ALLOWANCE), asOf: now };
}
