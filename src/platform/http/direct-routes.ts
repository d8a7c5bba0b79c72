import {
  type ExecutionContext,
  Injectable,
  type Paramtype,
  type PipeTransform,
  type Type,
} from '@nestjs/common';
import {
  EXCEPTION_FILTERS_METADATA,
  GUARDS_METADATA,
  HEADERS_METADATA,
  HTTP_CODE_METADATA,
  INTERCEPTORS_METADATA,
  PARAMTYPES_METADATA,
  PIPES_METADATA,
  ROUTE_ARGS_METADATA,
} from '@nestjs/common/constants';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum';
import { HttpAdapterHost, ModuleRef } from '@nestjs/core';
import { ExecutionContextHost } from '@nestjs/core/helpers/execution-context-host';
import type { FastifyInstance, RouteHandlerMethod } from 'fastify';
import { DtoPipe } from '../schema/validation';
import { AccessGuard } from './access.guard';
import { requestOf } from './caller';
import { ProblemFilter } from './problem-reply';

/** A method of a controller. */
interface Target {
  readonly owner: Type<object>;
  readonly method: string;
}

declare module 'fastify' {
  interface FastifyContextConfig {
    direct?: Target;
  }
}

type Handler = (...input: unknown[]) => unknown;

/** What Nest notes of a decorated parameter. Only our own decorators have a `factory`. */
interface Parameter {
  readonly index: number;
  readonly data?: string;
  readonly pipes: readonly PipeTransform[];
  readonly factory?: (data: unknown, context: ExecutionContext) => unknown;
}

const SOURCES = new Map<RouteParamtypes, { type: Paramtype; field: 'body' | 'query' | 'params' }>([
  [RouteParamtypes.BODY, { type: 'body', field: 'body' }],
  [RouteParamtypes.QUERY, { type: 'query', field: 'query' }],
  [RouteParamtypes.PARAM, { type: 'param', field: 'params' }],
]);

const UNSUPPORTED = [GUARDS_METADATA, HEADERS_METADATA, INTERCEPTORS_METADATA, PIPES_METADATA];

/**
 * Serves each `direct` operation by its own decorators, but without Nest's pipeline, which makes dozens
 * of promises a request. It runs the access guard, synchronous pipes and one filter, and always sends
 * what the handler returns.
 */
@Injectable()
export class DirectRoutes {
  constructor(
    host: HttpAdapterHost,
    private readonly modules: ModuleRef,
    private readonly guard: AccessGuard,
  ) {
    host.httpAdapter.getInstance<FastifyInstance>().addHook('onRoute', (route) => {
      if (route.config?.direct) route.handler = this.handlerOf(route.config.direct);
    });
  }

  private handlerOf(target: Target): RouteHandlerMethod {
    const controller = this.modules.get(target.owner, { strict: false });
    const handler = Reflect.get(controller, target.method) as Handler;
    for (const key of UNSUPPORTED) {
      if (Reflect.hasMetadata(key, handler) || Reflect.hasMetadata(key, target.owner))
        throw new Error(`${target.method} is direct, and would pass over its ${key}.`);
    }
    const status = Reflect.getMetadata(HTTP_CODE_METADATA, handler) as number;
    const filters = Reflect.getMetadata(EXCEPTION_FILTERS_METADATA, handler) as
      Type<ProblemFilter>[] | undefined;
    const filter = this.modules.get(filters?.[0] ?? ProblemFilter, { strict: false });
    const readers = readersOf(target);

    return async (request, reply) => {
      // As for Nest, an empty segment of a path is no parameter.
      if (Object.values(request.params as object).includes('')) return reply.callNotFound();
      const context = new ExecutionContextHost([request, reply], target.owner, handler);
      try {
        await this.guard.canActivate(context);
        const input: unknown[] = [];
        for (const { index, read } of readers) input[index] = read(context);
        reply.status(status);
        void reply.send(await handler.apply(controller, input));
      } catch (error) {
        filter.catch(error, context);
      }
    };
  }
}

/** The last parameter comes first, so that of several faults the same one is named as by Nest. */
function readersOf({
  owner,
  method,
}: Target): { index: number; read: (context: ExecutionContext) => unknown }[] {
  const noted = Reflect.getMetadata(ROUTE_ARGS_METADATA, owner, method) as Record<
    string,
    Parameter
  >;
  const types = Reflect.getMetadata(
    PARAMTYPES_METADATA,
    owner.prototype as object,
    method,
  ) as Type[];
  return Object.entries(noted).map(([key, { index, data, pipes, factory }]) => {
    if (factory) return { index, read: (context) => factory(data, context) };
    const kind: RouteParamtypes = parseInt(key);
    if (kind === RouteParamtypes.RESPONSE)
      return { index, read: (context) => context.getArgByIndex<unknown>(1) };
    const source = SOURCES.get(kind);
    if (!source) throw new Error(`${method} is direct, and cannot take its parameter ${index}.`);
    const about = { type: source.type, metatype: types[index], data };
    const steps = [new DtoPipe(), ...pipes];
    return {
      index,
      read(context) {
        const fields = requestOf(context)[source.field] as Record<string, unknown>;
        const given = data ? fields[data] : fields;
        return steps.reduce((value, pipe) => pipe.transform(value, about) as unknown, given);
      },
    };
  });
}
