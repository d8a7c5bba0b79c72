import { Client } from './server';

export const APPS = '/v1/me/apps';
export const AUTHORIZATIONS = '/v1/me/authorizations';
export const APP_FEED = '/v1/app/feed';
export const APP_STREAM = '/v1/app/feed/stream';
export const CALLBACK = 'https://bridge.example/back';
export const DEVICE_GRANT = 'urn:ietf:params:oauth:grant-type:device_code';

// The pair in appendix B of RFC 7636.
export const VERIFIER = 'dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk';
const CHALLENGE = 'E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM';

/** A form or a query, without the fields that are undefined. */
export const encoded = (fields: object) =>
  String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined)));

export const consent = (code: string) => `/v1/consents/${encodeURIComponent(code)}`;

/** A registered app, which speaks OAuth over real HTTP. No redirect is ever followed. */
export class OAuthApp {
  constructor(
    readonly node: { readonly url: string },
    readonly clientId: string,
    readonly clientSecret?: string,
    readonly id = '',
  ) {}

  static async register(owner: Client, fields = {}) {
    const app = { name: 'Bridge', redirectUris: [CALLBACK], confidential: true, ...fields };
    const { body } = await owner.post(APPS, app).expect(201);
    return new OAuthApp(owner.node, body.clientId, body.clientSecret ?? undefined, body.id);
  }

  /** The same app, calling another node. */
  at(node: { readonly url: string }) {
    return new OAuthApp(node, this.clientId, this.clientSecret, this.id);
  }

  post(endpoint: string, fields: object | string, headers = {}) {
    const client = { client_id: this.clientId, client_secret: this.clientSecret };
    const form = typeof fields === 'string' ? fields : encoded({ ...client, ...fields });
    return new Client(this.node).send('post', `/oauth/${endpoint}`, form, {
      'Content-Type': 'application/x-www-form-urlencoded',
      ...headers,
    });
  }

  authorize(fields = {}, more = '') {
    const query = encoded({
      response_type: 'code',
      client_id: this.clientId,
      redirect_uri: CALLBACK,
      scope: 'read play',
      code_challenge: CHALLENGE,
      code_challenge_method: 'S256',
      ...fields,
    });
    return new Client(this.node).get(`/oauth/authorize?${query}${more}`);
  }

  /** The code that the consent page is opened with. */
  async request(fields = {}) {
    const { headers } = await this.authorize(fields).expect(303);
    return headers.location.split('request=')[1];
  }

  /** An authorization code, which the player has agreed to. */
  async code(player: Client, fields = {}) {
    const path = consent(await this.request(fields));
    const { body } = await player.post(path, { approve: true }).expect(200);
    return new URL(body.redirect).searchParams.get('code');
  }

  redeem(code: string, fields = {}) {
    const proof = { redirect_uri: CALLBACK, code_verifier: VERIFIER };
    return this.post('token', { grant_type: 'authorization_code', code, ...proof, ...fields });
  }

  async device(fields = {}) {
    return (await this.post('device', { scope: 'read play', ...fields }).expect(200)).body;
  }

  poll({ device_code }: { device_code: string }) {
    return this.post('token', { grant_type: DEVICE_GRANT, device_code });
  }

  /** The player lets the app in. Gives a client that holds the app's token for them. */
  async link(player: Client, fields = {}) {
    const { body } = await this.redeem(await this.code(player, fields)).expect(200);
    return new Client(this.node, body.access_token, player.name, player.id);
  }

  /** A client that holds a token of the app's own. */
  async itself() {
    const { body } = await this.post('token', { grant_type: 'client_credentials' }).expect(200);
    return new Client(this.node, body.access_token);
  }
}
