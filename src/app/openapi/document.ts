import type { INestApplication } from '@nestjs/common';
import { ModulesContainer } from '@nestjs/core';
import { type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { DOCS_APP_ID, oauthScheme } from '../../modules/apps';
import { feedItemWebhook } from '../../modules/webhooks';
import { type OperationOptions, ROUTE_OPTIONS } from '../../platform/http/operation';
import type { Shared } from '../../platform/openapi/parts';
import { COMPONENTS, type Json, mapValues } from '../../platform/schema/schema';
import { describeOperation, type Scanned } from './describe-operation';
import { HEAD, TOKEN_SCHEME } from './head';
import { requestSchemas } from './requests';

const PREFIX_HEADER = 'x-forwarded-prefix';

/** Nest finds the routes and reads the request DTOs; each route's `@Operation` tells the rest. */
export function describeApi(app: INestApplication): OpenAPIObject {
  const scanned = SwaggerModule.createDocument(app, HEAD, {
    operationIdFactory: (_, method) => method,
  });
  const declared = declaredOperations(app);
  const shared: Shared = { responses: {}, examples: {} };
  const paths = mapValues(scanned.paths, (item, path) =>
    mapValues(item as Record<string, Scanned>, (found, method) =>
      describeOperation({ ...declared[found.operationId], method, path }, found, shared),
    ),
  );
  const webhooks = { feedItem: feedItemWebhook(shared) };
  const replies = Object.values(paths).flatMap((item) =>
    Object.values(item).map(({ responses }) => responses),
  );
  const requests = requestSchemas(scanned.components?.schemas as Record<string, Json>, replies);
  const components = {
    securitySchemes: { token: TOKEN_SCHEME, oauth: oauthScheme() },
    schemas: sorted({ ...requests, ...COMPONENTS }),
    responses: sorted(shared.responses),
    examples: sorted(shared.examples),
  };
  return { ...HEAD, paths, webhooks, components } as OpenAPIObject;
}

const sorted = (parts: Json): Json =>
  Object.fromEntries(Object.entries(parts).sort(([a], [b]) => (a < b ? -1 : 1)));

function declaredOperations(app: INestApplication): Record<string, OperationOptions<never>> {
  const controllers = [...app.get(ModulesContainer).values()].flatMap((module) => [
    ...module.controllers.values(),
  ]);
  return Object.assign(
    {},
    ...controllers.map(({ metatype }) => Reflect.getMetadata(ROUTE_OPTIONS, metatype!) as object),
  ) as Record<string, OperationOptions<never>>;
}

/** A proxy that serves the API under a path says which, and the document names it as its server. */
function underPrefix(
  document: OpenAPIObject,
  { headers }: FastifyRequest,
  reply: FastifyReply,
): OpenAPIObject {
  void reply.header('vary', PREFIX_HEADER);
  // Only a path: tokens typed into /docs go wherever this leads.
  const url = /^((?:\/[\w.~%-]+)+)\/?$/.exec(String(headers[PREFIX_HEADER]))?.[1];
  if (!url) return document;
  const servers = document.servers?.map((server) => ({ ...server, url }));
  const securitySchemes = { ...document.components?.securitySchemes, oauth: oauthScheme(url) };
  return { ...document, servers, components: { ...document.components, securitySchemes } };
}

/**
 * Swagger UI looks for its redirect page beside `/docs`, and it is under it. It must share the
 * origin of the open page, which only the browser knows. This runs after Swagger UI's own `onload`.
 */
const SET_REDIRECT = `addEventListener('load', () => {
  const { href } = document.querySelector('link[href$="swagger-ui.css"]');
  ui.getConfigs().oauth2RedirectUrl = new URL('oauth2-redirect.html', href).href;
});`;

/** The document is built when it is first asked for. */
export function serveOpenApi(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => describeApi(app), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    patchDocumentOnRequest: (request, reply, document) =>
      underPrefix(document, request as FastifyRequest, reply as FastifyReply),
    customSiteTitle: 'Flotilla API',
    customJsStr: SET_REDIRECT,
    // Swagger UI would send the document's address to an online validator.
    swaggerOptions: {
      validatorUrl: null,
      initOAuth: {
        clientId: DOCS_APP_ID,
        scopes: ['read', 'play'],
        usePkceWithAuthorizationCodeGrant: true,
      },
    },
  });
}
