import { ECDH } from 'node:crypto';
import { DestinationUrl } from '../../platform/outbound/url-field';
import { Field, InvalidField, Nested, Parsed, Text } from '../../platform/schema/fields';

/** Either base64 will do, with or without padding. */
const Key = (
  example: string,
  what: string,
  isValid: (bytes: Buffer) => boolean,
): PropertyDecorator =>
  Parsed({ example }, { maxLength: 100 }, (text) => {
    const bytes = Buffer.from(text, 'base64url');
    return isValid(bytes)
      ? bytes.toString('base64url')
      : new InvalidField(`must be ${what} in base64url`);
  });

function isCurvePoint(bytes: Buffer): boolean {
  try {
    return bytes.length === 65 && bytes.equals(ECDH.convertKey(bytes, 'prime256v1') as Buffer);
  } catch {
    return false;
  }
}

export const EXAMPLE_KEYS = {
  p256dh: 'BN1uJ6QsPC7y1CiyTjWI7CmzlDRxmBGOsmbJJkykdeo5xBQkIKHrugttCtnLT6Ujvns2CPa84Gh9BkLN4SsOz64',
  auth: 'GLXit1FlCEIKvql_AzEXeA',
};

class PushKeys {
  @Key(EXAMPLE_KEYS.p256dh, 'a P-256 public key of 65 bytes', isCurvePoint)
  p256dh!: string;

  @Key(EXAMPLE_KEYS.auth, '16 bytes', (bytes) => bytes.length === 16)
  auth!: string;
}

export class NewPushSubscription {
  @DestinationUrl({ example: 'https://push.example.com/send/c2FpbA' })
  endpoint!: string;

  @Field({ optional: true, description: 'Not used.' }, { type: ['number', 'null'] }, (value) =>
    typeof value === 'number' ? value : new InvalidField('must be a number or null'),
  )
  expirationTime?: number;

  @Nested(PushKeys, {})
  keys!: PushKeys;

  @Text({
    optional: true,
    max: 100,
    description: 'To tell your devices apart.',
    example: 'Firefox on Android',
  })
  label?: string;
}
