const TOLERANCE_MS = 3000;

/** How far the server's clock is ahead of this device's. */
let lead = 0;

/** Deadlines are the server's, and a device's own clock may be wrong. */
export const serverNow = (): number => Date.now() + lead;

/**
 * A reply is dated at some moment between `sentAt` and now. A date that fits there corrects
 * nothing, so a reply that was slow to arrive cannot set the clocks back.
 */
export function learnServerTime(reply: Response, sentAt: number): void {
  const dated = Date.parse(reply.headers.get('Date') ?? '');
  if (dated < sentAt + lead - TOLERANCE_MS || dated > serverNow() + TOLERANCE_MS) {
    // The header drops the fraction of a second. Rounding up errs towards less time left.
    lead = dated + 1000 - Date.now();
  }
}
