import { createHmac, randomBytes } from 'node:crypto';
import { SECOND } from '../../platform/primitives/duration';

// The symmetric scheme of Standard Webhooks 1.0: https://www.standardwebhooks.com

const SECRET_PREFIX = 'whsec_';

export const newSigningSecret = (): string => SECRET_PREFIX + randomBytes(32).toString('base64');

export function signedHeaders(
  secret: string,
  id: string,
  now: number,
  body: string,
): Record<string, string> {
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const timestamp = String(Math.floor(now / SECOND));
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  return {
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
}
