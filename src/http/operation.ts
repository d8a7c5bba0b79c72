import { applyDecorators, HttpCode, SetMetadata } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum';
import { ApiHeader, ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { Scope } from './caller';

/**
 * Who may call a route: the holder of a scope; `reader`, which is anonymous or has `read`, and sees
 * more when it has; or `anyone`, for a route that does not ask who is calling.
 */
export type Access = Scope | 'reader' | 'anyone';

export interface OperationOptions {
  readonly summary: string;
  readonly description?: string;
  readonly access: Access;
  readonly status?: number;
  /** Whether it takes an Idempotency-Key. */
  readonly keyed?: boolean;
  /** Server-sent events, whose reader may give a read-only token as `access_token`. */
  readonly stream?: boolean;
}

export interface RoutePolicy {
  readonly access: Access;
  readonly stream: boolean;
  readonly takesQuery: boolean;
  readonly takesBody: boolean;
}

export const ROUTE_POLICY = Symbol('route policy');

const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  required: false,
  description: 'Makes a retry safe: a repeat gets the first reply again and changes nothing.',
};

/** Both enforces and documents a route's access. A route without it answers nobody. */
export function Operation(options: OperationOptions): MethodDecorator {
  const { summary, description, access, status = 200, keyed = false, stream = false } = options;
  return (controller, method, descriptor) => {
    const parameters = Reflect.getMetadata(ROUTE_ARGS_METADATA, controller.constructor, method) as
      object | undefined;
    const takes = (kind: RouteParamtypes): boolean =>
      Object.keys(parameters ?? {}).some((key) => key.startsWith(`${kind}:`));
    const policy: RoutePolicy = {
      access,
      stream,
      takesQuery: takes(RouteParamtypes.QUERY),
      takesBody: takes(RouteParamtypes.BODY),
    };
    applyDecorators(
      SetMetadata(ROUTE_POLICY, policy),
      HttpCode(status),
      ApiOperation({ summary, description, security: securityFor(access) }),
      ApiResponse({ status, description: summary }),
      ...(keyed ? [ApiHeader(IDEMPOTENCY_KEY)] : []),
    )(controller, method, descriptor);
  };
}

function securityFor(access: Access): Record<string, string[]>[] {
  if (access === 'anyone') return [];
  return access === 'reader' ? [{}, { token: ['read'] }] : [{ token: [access] }];
}
