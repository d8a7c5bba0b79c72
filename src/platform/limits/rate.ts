import { LRUCache } from 'lru-cache';
import { Problem } from '../http/problem';
import { SECOND } from '../primitives/duration';

/** Beyond this many callers, the one seen longest ago is forgotten and starts afresh. */
const MAX_CALLERS = 50_000;

/** The fields of the IETF draft "RateLimit header fields for HTTP". */
export type RateHeaders = Readonly<Record<'ratelimit' | 'ratelimit-policy', string>>;

export interface RatePolicy {
  readonly name: string;
  readonly quota: number;
  readonly period: number;
  /** Follows the quota in a refusal: "requests a minute per player". */
  readonly wording: string;
}

interface Window {
  used: number;
  readonly endsAt: number;
}

export class RateExceeded extends Problem {
  constructor(
    { quota, wording }: RatePolicy,
    retryAfterSeconds: number,
    readonly headers: RateHeaders,
  ) {
    super('rate-limited', `The limit is ${quota} ${wording}. Retry in ${retryAfterSeconds} s.`, {
      retryAfterSeconds,
    });
  }
}

/** A quota for each caller, in a window that opens with their first use of it. */
export class Rate {
  private readonly windows = new LRUCache<string, Window>({ max: MAX_CALLERS });
  private readonly policyHeader: string;

  constructor(
    private readonly policy: RatePolicy,
    private readonly now: () => number,
  ) {
    this.policyHeader = `"${policy.name}";q=${policy.quota};w=${policy.period / SECOND}`;
  }

  /** Throws if the caller's quota is used up. */
  check(caller: string): void {
    const window = this.openWindow(caller);
    if (window) this.refuseIfFull(window);
  }

  /** Uses one of the quota or throws, and tells what is left: `null` if there is no limit. */
  take(caller: string): RateHeaders | null {
    if (this.policy.quota === Infinity) return null;
    let window = this.openWindow(caller);
    if (!window) {
      window = { used: 0, endsAt: this.now() + this.policy.period };
      this.windows.set(caller, window);
    }
    this.refuseIfFull(window);
    window.used++;
    return this.headers(window);
  }

  giveBack(caller: string): void {
    const window = this.openWindow(caller);
    if (window && window.used > 0) window.used--;
  }

  private openWindow(caller: string): Window | undefined {
    const window = this.windows.get(caller);
    const left = (window?.endsAt ?? 0) - this.now();
    // Far more than a period is left only if the clock has gone back.
    return left > 0 && left < 2 * this.policy.period ? window : undefined;
  }

  private refuseIfFull(window: Window): void {
    if (window.used < this.policy.quota) return;
    throw new RateExceeded(this.policy, this.secondsLeft(window), this.headers(window));
  }

  private headers(window: Window): RateHeaders {
    const { name, quota } = this.policy;
    return {
      ratelimit: `"${name}";r=${quota - window.used};t=${this.secondsLeft(window)}`,
      'ratelimit-policy': this.policyHeader,
    };
  }

  private secondsLeft({ endsAt }: Window): number {
    return Math.max(1, Math.ceil((endsAt - this.now()) / SECOND));
  }
}
