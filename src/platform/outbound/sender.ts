import { setMaxListeners } from 'node:events';
import { type BeforeApplicationShutdown, Injectable, type OnModuleInit } from '@nestjs/common';
import { deliveryId, signedHeaders } from '../../modules/webhooks/signature';
import { SECOND } from '../primitives/duration';
import { Log } from '../runtime/log';
import { Runtime } from '../runtime/runtime';
import { Scheduler } from '../scheduler/scheduler';
import { DeliveryQueue, type Lease } from './delivery-queue';
import { PublicHttpClient } from './public-http-client';

const INTERVAL = 250;
/** After this long a webhook lets the others have a turn. An attempt that takes as long is slow. */
const TURN = 2 * SECOND;
export const LANE_WIDTH = 100;

/** Slow receivers have a lane of their own, so that they cannot take the prompt ones' places. */
interface Lane {
  readonly slow: boolean;
  readonly turns: Set<Promise<void>>;
}

/** Calls receivers: many webhooks at once, but one request at a time for each. */
@Injectable()
export class Sender implements OnModuleInit, BeforeApplicationShutdown {
  private readonly lanes: Lane[] = [false, true].map((slow) => ({ slow, turns: new Set() }));
  private readonly shutdown = new AbortController();

  constructor(
    private readonly queue: DeliveryQueue,
    private readonly client: PublicHttpClient,
    private readonly scheduler: Scheduler,
    private readonly runtime: Runtime,
    private readonly log: Log,
  ) {
    setMaxListeners(this.lanes.length * LANE_WIDTH, this.shutdown.signal);
  }

  onModuleInit(): void {
    this.scheduler.every(INTERVAL, 'send webhooks', async () => {
      for (const lane of this.lanes) await this.fill(lane);
    });
  }

  /** By now the scheduler has stopped, so no turn begins after this. */
  async beforeApplicationShutdown(): Promise<void> {
    this.shutdown.abort();
    await this.idle();
  }

  /** Resolves once the turns now under way have ended. */
  async idle(): Promise<void> {
    await Promise.all(this.lanes.flatMap((lane) => [...lane.turns]));
  }

  /** Begins turns, and does not wait for them. */
  private async fill({ slow, turns }: Lane): Promise<void> {
    if (turns.size === LANE_WIDTH) return;
    for (const lease of await this.queue.lease(slow, LANE_WIDTH - turns.size)) {
      const turn: Promise<void> = this.takeTurn(lease)
        // The lease runs out by itself, and the delivery is still due.
        .catch((error) =>
          this.log.error('Sending to a webhook failed', error, { webhookId: lease.webhookId }),
        )
        .finally(() => turns.delete(turn));
      turns.add(turn);
    }
  }

  private async takeTurn(lease: Lease): Promise<void> {
    const end = this.runtime.now() + TURN;
    while ((await this.sendNext(lease)) && this.runtime.now() < end);
    await this.queue.release(lease);
  }

  private async sendNext(lease: Lease): Promise<boolean> {
    const delivery = await this.queue.next(lease);
    if (!delivery) return false;
    const { position, body } = delivery;
    const { signal } = this.shutdown;
    const start = this.runtime.now();
    const headers = signedHeaders(lease.secret, deliveryId(lease.webhookId, position), start, body);
    const outcome = await this.client.post(new URL(lease.url), { headers, body }, signal);
    // An attempt that the server cut short does not count against the receiver.
    if (signal.aborted && outcome.status === null) return false;
    await this.queue.record(lease, delivery, outcome, this.runtime.now() - start >= TURN);
    return true;
  }
}
