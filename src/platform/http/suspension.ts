import { Problem } from './problem';

export interface Suspension {
  readonly reason: string;
  /** `null` if it has no end. */
  readonly until: string | null;
}

export interface SuspensionColumns {
  readonly suspendedReason: string | null;
  readonly suspendedUntil: Date | null;
}

export const SUSPENSION_COLUMNS =
  'suspended_reason AS "suspendedReason", suspended_until AS "suspendedUntil"';

/** The suspension that holds at this moment. One with an end needs no job to lift it. */
export function suspensionOf(player: SuspensionColumns, now: number): Suspension | null {
  const { suspendedReason: reason, suspendedUntil: until } = player;
  if (reason === null || (until !== null && +until <= now)) return null;
  return { reason, until: until?.toISOString() ?? null };
}

export const suspended = ({ reason, until }: Suspension): Problem =>
  new Problem(
    'suspended',
    `Your account is suspended${until ? ` until ${until}` : ''}. The reason: ${reason}`,
  );
