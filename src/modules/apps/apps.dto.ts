import { DestinationUrl } from '../../platform/outbound/url-field';
import { BooleanField, Field, InvalidField, Prose } from '../../platform/schema/fields';
import { faultInRedirectUri } from './oauth/redirect-uris';

const MAX_URIS = 10;

function readRedirectUris(value: unknown): string[] | InvalidField {
  if (
    !Array.isArray(value) ||
    value.length > MAX_URIS ||
    !value.every((uri) => typeof uri === 'string')
  ) {
    return new InvalidField(`must be an array of at most ${MAX_URIS} strings`);
  }
  const uris = value.map((uri) => uri.trim());
  for (const uri of uris) {
    const fault = faultInRedirectUri(uri);
    if (fault) return new InvalidField(`lists ${JSON.stringify(uri.slice(0, 80))}, which ${fault}`);
  }
  return [...new Set(uris)];
}

export class NewApp {
  @Prose({
    max: 60,
    oneLine: true,
    description: 'Players see it, beside your name.',
    example: 'Chat bridge',
  })
  name!: string;

  @DestinationUrl({ optional: true, example: 'https://example.com/' })
  website?: string;

  @Field(
    {
      optional: true,
      description: "For the code flow: https, http on loopback, or a native app's own scheme.",
    },
    { type: 'array', items: { type: 'string' }, maxItems: MAX_URIS },
    readRedirectUris,
  )
  redirectUris?: string[];

  @BooleanField({
    optional: true,
    description:
      'Whether it runs on a server that can keep a secret. Only then has it a feed of its own.',
  })
  confidential?: boolean;
}

export class ConsentAnswer {
  @BooleanField({ example: true })
  approve!: boolean;
}
