import { SECOND } from '../primitives/duration';

/** The longest that one attempt may take. */
export const TIME_LIMIT = 15 * SECOND;

export interface Delivery {
  readonly destinationId: string;
  /** Unique for its destination, which is sent its deliveries in this order. */
  readonly position: number;
  readonly body: string;
}

/** How one attempt ended. */
export interface Outcome {
  readonly status: number | null;
  /** `null` for a success. Shown to the player, so it never quotes the receiver. */
  readonly failure: string | null;
  readonly retryAfter: string | null;
  /** Whether the receiver wants nothing more, which disables the destination. */
  readonly gone?: boolean;
}

/** One way of reaching players, such as webhooks. It sends; the queue does the rest. */
export interface Channel {
  /** Stored with each of its destinations. */
  readonly name: string;
  /** Makes one attempt, which ends within `TIME_LIMIT` or as soon as `signal` aborts. */
  send(delivery: Delivery, signal: AbortSignal): Promise<Outcome>;
}
