import { createDecipheriv, createECDH, hkdfSync, randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listenOnLoopback } from '../support/loopback';

/** One subscription's end of a push service, on a loopback port. */
export class PushEndpoint {
  readonly pushes: any[] = [];
  private readonly ecdh = createECDH('prime256v1');
  private readonly publicKey = this.ecdh.generateKeys();
  private readonly auth = randomBytes(16);
  private port = 0;
  private readonly server = createServer(async (request, response) => {
    this.pushes.push(JSON.parse(this.decrypt(await buffer(request))));
    response.writeHead(201).end();
  });

  get subscription() {
    const keys = {
      p256dh: this.publicKey.toString('base64url'),
      auth: this.auth.toString('base64url'),
    };
    return { endpoint: `http://127.0.0.1:${this.port}/push`, keys };
  }

  async start() {
    this.port = await listenOnLoopback(this.server);
  }

  close() {
    this.server.close().closeAllConnections();
  }

  /** One record of RFC 8291. */
  private decrypt(body: Buffer) {
    const [salt, sender, record] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), this.publicKey, sender]);
    const secret = Buffer.from(
      hkdfSync('sha256', this.ecdh.computeSecret(sender), this.auth, info, 32),
    );
    const derive = (name: string, length: number) =>
      Buffer.from(hkdfSync('sha256', secret, salt, `Content-Encoding: ${name}\0`, length));
    const cipher = createDecipheriv('aes-128-gcm', derive('aes128gcm', 16), derive('nonce', 12));
    cipher.setAuthTag(record.subarray(-16));
    const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
    return padded.subarray(0, padded.lastIndexOf(2)).toString();
  }
}
