import { hash as digest } from 'node:crypto';
import { createParamDecorator, type ExecutionContext, Param } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { IdempotentRequest } from '../../store/write/receipts';
import { isId } from '../runtime/runtime';
import { isRecord } from '../schema/input';
import { Problem } from './problem';

export const SCOPES = ['read', 'play', 'account'] as const;
export type Scope = (typeof SCOPES)[number];

/** The holder of a valid token. */
export interface Caller {
  readonly playerId: string;
  readonly tokenId: string;
  readonly tokenHash: string;
  readonly scopes: readonly Scope[];
}

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller | null;
  }
}

const requestOf = (context: ExecutionContext): FastifyRequest =>
  context.switchToHttp().getRequest();

export const SignedIn = createParamDecorator((_: unknown, context) => requestOf(context).caller);

/** The caller's player id; `null` for an anonymous reader. */
export const PlayerId = createParamDecorator(
  (_: unknown, context) => requestOf(context).caller?.playerId ?? null,
);

/** The route's `{id}`. Text that cannot be an id names nothing, so it is a 404 like any other. */
export const Id = (): ParameterDecorator =>
  Param('id', {
    transform(text: string): string {
      const id = text.trim().toLowerCase();
      if (isId(id)) return id;
      throw new Problem('not-found', 'Nothing has this id. Check that it was copied whole.');
    },
  });

/** The request as its receipt will know it, if it carries an Idempotency-Key. */
export const Idempotent = createParamDecorator(
  (_: unknown, context): IdempotentRequest | undefined => {
    const { headers, caller, routeOptions, params, body } = requestOf(context);
    const header = headers['idempotency-key'];
    if (header === undefined || caller === null) return undefined;

    const key = String(header).replace(/^"(.*)"$/, '$1');
    if (!/^[\x20-\x7e]{1,255}$/.test(key)) {
      throw Problem.inField('Idempotency-Key', 'An Idempotency-Key is 1 to 255 ASCII characters.');
    }
    const request = JSON.stringify([routeOptions.url, canonical(params), canonical(body)]);
    const hash = digest('sha256', request, 'base64url').slice(0, 22);
    return { playerId: caller.playerId, key, hash };
  },
);

/** A retry is the same request whatever the order of its fields. Its nulls are gone already. */
function canonical(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(canonical);
  if (!isRecord(value)) return value;
  const sorted: Record<string, unknown> = {};
  for (const name of Object.keys(value).sort()) sorted[name] = canonical(value[name]);
  return sorted;
}
