export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const AMOUNT = String.raw`(\d{1,9}(?:[.,]\d{1,9})?)`;
const ISO_DURATION = new RegExp(
  `^P(?!$)(?:${AMOUNT}W)?(?:${AMOUNT}D)?(?:T(?!$)(?:${AMOUNT}H)?(?:${AMOUNT}M)?(?:${AMOUNT}S)?)?$`,
);
const UNITS = [7 * DAY, DAY, HOUR, MINUTE, SECOND];

/** An ISO 8601 duration in milliseconds. Months and years have no fixed length, so give `null`. */
export function parseDuration(text: string): number | null {
  const match = ISO_DURATION.exec(text.trim().toUpperCase());
  if (!match) return null;
  const amounts = match.slice(1).map((amount = '0') => Number(amount.replace(',', '.')));
  return Math.round(amounts.reduce((sum, amount, unit) => sum + amount * UNITS[unit], 0));
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds === 0) return 'PT0S';
  const part = (amount: number, unit: string): string => (amount > 0 ? `${amount}${unit}` : '');
  const time =
    part(Math.floor((milliseconds % DAY) / HOUR), 'H') +
    part(Math.floor((milliseconds % HOUR) / MINUTE), 'M') +
    part((milliseconds % MINUTE) / SECOND, 'S');
  return `P${part(Math.floor(milliseconds / DAY), 'D')}${time && `T${time}`}`;
}

/** The characters from `start` to `end` of the first `count` instants that are `step` apart. */
const spellings = (count: number, step: number, start: number, end: number): string[] =>
  Array.from({ length: count }, (_, at) => new Date(at * step).toISOString().slice(start, end));

const MINUTES = spellings(DAY / MINUTE, MINUTE, 11, 17);
const SECONDS = spellings(MINUTE / SECOND, SECOND, 17, 20);
const MILLISECONDS = spellings(SECOND, 1, 20, 24);

const MAX_DATES = 4096;
const dates = new Map<number, string>();

export function formatInstant(instant: number): string;
export function formatInstant(instant: number | null): string | null;
export function formatInstant(instant: number | null): string | null {
  if (instant === null) return null;
  // A move formats some twenty instants, and `toISOString` takes a microsecond for each.
  const day = Math.floor(instant / DAY);
  if (dates.size > MAX_DATES) dates.clear();
  let date = dates.get(day);
  if (!date)
    dates.set(day, (date = new Date(day * DAY).toISOString().slice(0, -'00:00:00.000Z'.length)));
  // As a small integer, it is spared floating-point division.
  const time = (instant - day * DAY) | 0;
  const seconds = SECONDS[Math.floor((time % MINUTE) / SECOND)];
  return date + MINUTES[Math.floor(time / MINUTE)] + (seconds + MILLISECONDS[time % SECOND]);
}
