import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Settings } from '../config/settings';
import { Rates } from '../limits/rates';
import { sha256 } from '../primitives/random';
import { cleanInput } from '../schema/input';
import { refuseAnyFields } from '../schema/validation';
import type { Caller, Scope } from './caller';
import { type Access, ROUTE_POLICY, type RoutePolicy, scopeFor } from './operation';
import { Problem } from './problem';
import { suspended } from './suspension';

/** Finds who holds a token. The players module provides it. */
export abstract class Authenticator {
  abstract holderOf(tokenHash: string): Promise<Caller | null>;

  authenticate(token: string): Promise<Caller> {
    return this.confirm({ tokenHash: sha256(token) });
  }

  /** Throws unless the token is good now. A long request asks again before it tells anything new. */
  async confirm({ tokenHash }: Pick<Caller, 'tokenHash'>): Promise<Caller> {
    const caller = await this.holderOf(tokenHash);
    if (caller) return caller;
    throw new Problem(
      'unauthenticated',
      'The token is unknown, expired or revoked. Get a new one from POST /v1/tokens.',
    );
  }
}

/** Stands before every route, and applies what its `@Operation` declares. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly rates: Rates,
    private readonly settings: Settings,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const policy = Reflect.getMetadata(ROUTE_POLICY, context.getHandler()) as
      RoutePolicy | undefined;
    if (!policy) throw new Problem('forbidden', 'This route is closed.');

    const reply = context.getArgByIndex<FastifyReply>(1);
    const { request } = reply;
    request.caller = await this.identify(request, policy);
    this.rates.admit(reply);
    checkAccess(policy.access, request.caller, this.settings.guests);
    checkSuspension(policy, request);

    const query = (request.query = cleanInput(request.query));
    const body = (request.body = cleanInput(request.body, policy.clears));
    if (!policy.takesQuery) refuseAnyFields(query);
    if (!policy.takesBody) refuseAnyFields(body);
    return true;
  }

  private async identify(
    request: FastifyRequest,
    { access, stream }: RoutePolicy,
  ): Promise<Caller | null> {
    if (access === 'probe') return null;
    const { authorization } = request.headers;
    if (authorization !== undefined) {
      const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1];
      if (token) return this.authenticator.authenticate(token);
      throw new Problem('unauthenticated', 'Send "Authorization: Bearer <token>".');
    }
    const { access_token: token } = request.query as Record<string, unknown>;
    if (!stream || typeof token !== 'string') return null;
    // A URL ends up in histories and proxies' logs, so it may carry no token that can act.
    const caller = await this.authenticator.authenticate(token);
    if (caller.scopes.join() === 'read') return caller;
    throw new Problem('forbidden', '"access_token" must be a token whose only scope is "read".');
  }
}

const grants = (scopes: readonly Scope[], scope: Scope): boolean =>
  scopes.includes(scope) || (scope === 'read' && scopes.includes('play'));

function checkAccess(access: Access, caller: Caller | null, guests: boolean): void {
  if (access === 'anyone' || access === 'probe') return;
  if (caller === null) {
    if (guests && (access === 'reader' || access === 'guest')) return;
    throw new Problem('unauthenticated', 'Sign in, and send "Authorization: Bearer <token>".');
  }
  const scope = scopeFor(access);
  if (scope && !grants(caller.scopes, scope)) {
    throw new Problem('forbidden', `This needs a token with the scope "${scope}".`);
  }
  if (access === 'moderator' && caller.role !== 'moderator') throw notAModerator();
}

export const notAModerator = (): Problem =>
  new Problem('forbidden', 'Only a moderator can do that.');

function checkSuspension(
  { access, whileSuspended }: RoutePolicy,
  { caller, method }: FastifyRequest,
): void {
  if (!caller?.suspension || access !== 'play' || method === 'GET' || method === 'HEAD') return;
  if (whileSuspended === 'always' || (whileSuspended && caller.suspension.until)) return;
  throw suspended(caller.suspension);
}
