import { Injectable } from '@nestjs/common';
import type { PushSubscription, VapidKeys } from 'web-push';
import { Settings } from '../../platform/config/settings';
import { Database } from '../../platform/database/database';
import { readAddress } from '../../platform/mail/address';
import type { OutboundRequest } from '../../platform/outbound/public-http-client';
import { DAY, SECOND } from '../../platform/primitives/duration';

/** How long a push service keeps a push for a device that is off. */
const TTL = 3 * DAY;

// Loaded on demand, so that a server on which nobody takes pushes never holds it in memory.
const library = (): Promise<typeof import('web-push')> => import('web-push');

/** Encrypts pushes (RFC 8291) and signs them (RFC 8292), with keys that are made once. */
@Injectable()
export class WebPush {
  private known: VapidKeys | undefined;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async keys(): Promise<VapidKeys> {
    while (!this.known) {
      [this.known] = await this.database.query<VapidKeys>(
        'SELECT public_key AS "publicKey", private_key AS "privateKey" FROM vapid_keys WHERE id',
      );
      if (this.known) break;
      const { publicKey, privateKey } = (await library()).generateVAPIDKeys();
      await this.database.query(
        'INSERT INTO vapid_keys (public_key, private_key) VALUES ($1, $2) ON CONFLICT DO NOTHING',
        [publicKey, privateKey],
      );
    }
    return this.known;
  }

  /** A push service keeps only the latest push of a `topic`: up to 32 letters and digits. */
  async request(
    subscription: PushSubscription,
    topic: string,
    payload: object,
  ): Promise<OutboundRequest> {
    const { headers, body } = (await library()).generateRequestDetails(
      subscription,
      JSON.stringify(payload),
      {
        vapidDetails: { subject: this.contact(), ...(await this.keys()) },
        TTL: TTL / SECOND,
        topic,
      },
    );
    return { headers, body };
  }

  /** Where a push service can complain. It must be given one, and Apple's refuses a local one. */
  private contact(): string {
    const { publicUrl, mail } = this.settings;
    if (publicUrl?.startsWith('https:')) return publicUrl;
    return `mailto:${readAddress(mail?.from ?? '') ?? 'flotilla@example.com'}`;
  }
}
