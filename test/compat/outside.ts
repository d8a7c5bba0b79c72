import type { Database } from '../../src/platform/database/database';
import { Mailbox } from '../support/mailbox';
import { type Device, PushService } from '../support/push-service';
import { Receiver } from '../support/receiver';

/** All that a frozen installation sends to, on loopback ports of this test's own. */
export class Outside {
  readonly receiver = new Receiver();
  readonly appReceiver = new Receiver();
  readonly mailbox = new Mailbox();
  device: Device;
  private readonly pushService = new PushService();
  private readonly all = [this.receiver, this.appReceiver, this.mailbox, this.pushService];

  start = () => Promise.all(this.all.map((each) => each.start()));
  close = () => Promise.all(this.all.map((each) => each.close()));

  /** Puts these addresses in place of the stored ones. */
  async redirect(database: Database, { club }) {
    await database.query('UPDATE webhooks SET url = CASE WHEN app_id IS NULL THEN $1 ELSE $2 END', [
      this.receiver.url,
      this.appReceiver.url,
    ]);
    if (!club) return;
    this.device = this.pushService.newDevice(club.pushKey);
    this.device.restore(club.device);
    await database.query('UPDATE push_subscriptions SET endpoint = $1', [this.device.endpoint]);
  }
}
