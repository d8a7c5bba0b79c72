import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Settings } from '../../platform/config/settings';
import { Database, type Sql } from '../../platform/database/database';
import { type Mail, sendMail } from '../../platform/mail/smtp';
import { type Channel, type Delivery, DONE, type Outcome } from '../../platform/outbound/channel';
import { DeliveryQueue } from '../../platform/outbound/delivery-queue';
import { SHORT_WAITS } from '../../platform/outbound/retries';
import { Sender } from '../../platform/outbound/sender';
import { MINUTE, SECOND } from '../../platform/primitives/duration';
import { Log } from '../../platform/runtime/log';
import { Runtime } from '../../platform/runtime/runtime';
import { type Preferences, preferencesOf } from '../notices';

/** A mail that is cut off at its very end may arrive and be sent again, so a shutdown waits a little. */
const SHUTDOWN_GRACE = 3 * SECOND;

/** A mail that is owed. It is written only when it is sent, so it is never out of date. */
export interface MailOrder {
  readonly playerId: string;
  readonly kind: string;
  /** What its writer needs to know. */
  readonly about?: string;
  /** An order replaces an earlier one of its topic, so none pile up in an outage. By default, its kind. */
  readonly topic?: string;
}

export interface Addressee {
  readonly playerId: string;
  readonly name: string;
  /** Their confirmed address, if mail can reach it. */
  readonly address: string | null;
  readonly unsubscribeKey: string | null;
  readonly notifiedAt: Date | null;
  readonly preferences: Preferences;
}

export type WrittenMail = Omit<Mail, 'language'> & { readonly onSent?: () => Promise<void> };

/** Writes one kind of mail, or returns `null` if there is no longer anything to say. */
type Writer = (
  addressee: Addressee,
  about: string,
) => Promise<WrittenMail | null> | WrittenMail | null;

const ADDRESSEE = `
  SELECT id AS "playerId", name, address, unsubscribe_key AS "unsubscribeKey", notified_at AS "notifiedAt"
  FROM players LEFT JOIN emails ON player_id = id AND NOT bounced
  WHERE id = $1 AND name IS NOT NULL`;

const BOUNCE = `
  WITH confirmed AS (UPDATE emails SET bounced = true WHERE player_id = $1 AND address = $2)
  UPDATE codes SET bounced = true WHERE player_id = $1 AND address = $2`;

/** Sends mail through the delivery queue. Each player is one destination, whose id is their own. */
@Injectable()
export class MailQueue implements Channel, OnModuleInit {
  readonly name = 'email';
  readonly waits = SHORT_WAITS;
  /** Mail servers allow a client few connections. */
  readonly width = 8;
  wake: () => void = () => undefined;
  private readonly writers = new Map<string, Writer>();
  private warnedAt = -Infinity;

  constructor(
    private readonly queue: DeliveryQueue,
    private readonly sender: Sender,
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly runtime: Runtime,
    private readonly log: Log,
  ) {}

  onModuleInit(): void {
    if (this.settings.mail) this.wake = this.sender.register(this);
  }

  /** The name of a kind is stored with its orders. */
  register(kind: string, writer: Writer): void {
    this.writers.set(kind, writer);
  }

  async canReach(sql: Sql, playerId: string): Promise<boolean> {
    const [player] = await sql.query<Pick<Addressee, 'address'>>(ADDRESSEE, [playerId]);
    return Boolean(this.settings.mail && player?.address);
  }

  /** Call before a player's first order. */
  open(sql: Sql, playerId: string): Promise<void> {
    return this.queue.addDestination(sql, playerId, this.name, { playerId });
  }

  add(sql: Sql, orders: readonly MailOrder[]): Promise<void> {
    return this.queue.replace(
      sql,
      orders.map(({ playerId, kind, about = '', topic = kind }) => ({
        destinationId: playerId,
        topic,
        body: JSON.stringify([kind, about]),
      })),
    );
  }

  async send({ destinationId: playerId, body }: Delivery, signal: AbortSignal): Promise<Outcome> {
    const [kind, about] = JSON.parse(body) as [string, string];
    const [player] = await this.database.query<Omit<Addressee, 'preferences'>>(ADDRESSEE, [
      playerId,
    ]);
    if (!player || !this.settings.mail) return DONE;
    const preferences = await preferencesOf(this.database, playerId);
    const mail = await this.writers.get(kind)?.({ ...player, preferences }, about);
    if (!mail) return DONE;

    const cutOff = new AbortController();
    const cutOffSoon = (): void => void setTimeout(() => cutOff.abort(), SHUTDOWN_GRACE).unref();
    if (signal.aborted) cutOffSoon();
    signal.addEventListener('abort', cutOffSoon);
    const failure = await sendMail(
      this.settings.mail,
      { ...mail, language: preferences.language },
      cutOff.signal,
    );
    signal.removeEventListener('abort', cutOffSoon);

    if (!failure) await mail.onSent?.();
    else if (failure.bounced) await this.database.query(BOUNCE, [playerId, mail.to]);
    else return this.failed(failure.reason);
    return DONE;
  }

  private failed(reason: string): Outcome {
    // One line a minute for an outage, not one for each mail.
    if (Math.abs(this.runtime.now() - this.warnedAt) >= MINUTE) {
      this.warnedAt = this.runtime.now();
      this.log.warn('A mail was not sent, and will be tried again', { reason });
    }
    return { ...DONE, failure: reason };
  }
}
