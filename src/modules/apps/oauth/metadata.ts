import type { SecuritySchemeObject } from '@nestjs/swagger';
import { APP_SCOPES } from './protocol';

export const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';

export const PATHS = {
  metadata: '/.well-known/oauth-authorization-server',
  authorize: '/oauth/authorize',
  token: '/oauth/token',
  device: '/oauth/device',
  revoke: '/oauth/revoke',
};

const AUTH_METHODS = ['client_secret_basic', 'client_secret_post', 'none'];

/** RFC 8414. */
export const metadataOf = (issuer: string): object => ({
  issuer,
  authorization_endpoint: issuer + PATHS.authorize,
  token_endpoint: issuer + PATHS.token,
  device_authorization_endpoint: issuer + PATHS.device,
  revocation_endpoint: issuer + PATHS.revoke,
  service_documentation: `${issuer}/docs`,
  scopes_supported: APP_SCOPES,
  response_types_supported: ['code'],
  response_modes_supported: ['query'],
  grant_types_supported: ['authorization_code', DEVICE_GRANT, 'client_credentials'],
  code_challenge_methods_supported: ['S256'],
  token_endpoint_auth_methods_supported: AUTH_METHODS,
  revocation_endpoint_auth_methods_supported: AUTH_METHODS,
  authorization_response_iss_parameter_supported: true,
});

/** The same, for the OpenAPI document of a server under the path `prefix`. */
export const oauthScheme = (prefix = ''): SecuritySchemeObject => ({
  type: 'oauth2',
  description:
    'For an app that acts for other players. PKCE with S256 is required. The device flow, for ' +
    `chats and terminals, and revocation are listed at \`${PATHS.metadata}\`.`,
  flows: {
    authorizationCode: {
      authorizationUrl: prefix + PATHS.authorize,
      tokenUrl: prefix + PATHS.token,
      scopes: { read: "Read the player's games and feed.", play: 'Also play for them.' },
    },
    clientCredentials: {
      tokenUrl: prefix + PATHS.token,
      scopes: { app: 'Read the one feed of all who let the app in.' },
    },
  },
});
