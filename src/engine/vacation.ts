import { DAY } from '../platform/primitives/duration';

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

export function vacationAt({ active, remaining, asOf }: Vacation, now: number): Vacation {
  const elapsed = Math.max(0, now - asOf);
  if (!active) {
    const grown = remaining + Math.floor(elapsed / DAYS_TO_EARN_ONE);
    return { active, remaining: Math.min(grown, MAX_ALLOWANCE), asOf: now };
  }
  if (elapsed < remaining) return { active, remaining: remaining - elapsed, asOf: now };
  return vacationAt({ active: false, remaining: 0, asOf: asOf + remaining }, now);
}
