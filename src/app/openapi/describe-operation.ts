import { type Access, type OperationOptions, scopeFor } from '../../platform/http/operation';
import type { ProblemCode } from '../../platform/http/problem';
import { header, mediaType, type Shared } from '../../platform/openapi/parts';
import { ID } from '../../platform/openapi/values';
import { choice, type Json, mapValues } from '../../platform/schema/schema';
import { RULESET_IDS } from '../../rulesets/rules';
import { problemResponses } from './problems';

interface Parameter extends Json {
  readonly in: string;
  readonly schema: Json;
}

/** What Nest's scanner finds in a route's DTOs. */
export interface Scanned {
  readonly operationId: string;
  readonly tags: readonly string[];
  readonly parameters: readonly Parameter[];
  readonly requestBody?: { readonly content: { readonly 'application/json': Json } };
}

export interface Route extends OperationOptions<never> {
  readonly method: string;
  readonly path: string;
}

const STRING = { type: 'string' };

const IDEMPOTENCY_KEY = header(
  'Idempotency-Key',
  'Makes a retry safe: for 7 days, a repeat of a request that succeeded gets the first reply again and changes nothing.',
  { ...STRING, minLength: 1, maxLength: 255 },
);
const LAST_EVENT_ID = header('Last-Event-ID', 'Resumes after this `id`. It outranks `after`.');
const ACCEPT_LANGUAGE = header('Accept-Language', "With `ru`, a refusal's `detail` is in Russian.");
const IF_NONE_MATCH = header('If-None-Match', 'The `ETag` of the reply that you hold.');
const ETAG = {
  ETag: { description: 'Of the whole body, as you see it.', required: true, schema: STRING },
};

export function describeOperation(route: Route, scanned: Scanned, shared: Shared): Json {
  const { summary, description, access, idempotent, stream, etag } = route;
  return {
    operationId: scanned.operationId,
    tags: scanned.tags,
    summary,
    description: [description, whoMay(access)].filter(Boolean).join('\n\n'),
    security: securityFor(access),
    parameters: [
      ...pathParameters(route.path),
      ...scanned.parameters.filter((found) => found.in === 'query').map(commaSeparated),
      ...(idempotent ? [IDEMPOTENCY_KEY] : []),
      ...(stream ? [LAST_EVENT_ID] : []),
      ...(etag ? [IF_NONE_MATCH] : []),
      ...(route.translated ? [ACCEPT_LANGUAGE] : []),
    ],
    requestBody: scanned.requestBody && {
      required: !route.bodyOptional,
      content: {
        'application/json': {
          schema: scanned.requestBody.content['application/json'].schema,
          examples: mapValues(route.examples ?? {}, (value) => ({ value })),
        },
      },
    },
    responses: { ...successes(route, shared), ...problemResponses(codesOf(route), shared) },
  };
}

function whoMay(access: Access): string {
  if (access === 'probe') return 'Needs no token, and ignores one.';
  if (access === 'anyone') return 'Needs no token.';
  if (access === 'guest') return 'Needs no token, unless the server is closed to guests.';
  if (access === 'reader') {
    return 'Needs no token, unless the server is closed to guests. One with the scope `read` shows what is yours.';
  }
  if (access === 'token') return 'Needs a token, of any scope.';
  if (access === 'app') return "Needs a confidential app's own token, from its client credentials.";
  if (access === 'moderator') return 'For moderators. Needs the scope `account`.';
  return `Needs the scope \`${access}\`.`;
}

function securityFor(access: Access): Json[] {
  if (access === 'anyone' || access === 'probe') return [];
  const scope = scopeFor(access);
  const scopes = scope ? [scope] : [];
  const tokens = [{ token: scopes }, ...(scope === 'account' ? [] : [{ oauth: scopes }])];
  return access === 'reader' || access === 'guest' ? [{}, ...tokens] : tokens;
}

function pathParameters(path: string): Json[] {
  return [...path.matchAll(/([\w-]+?)s?\/\{(\w+)\}/g)].map(([, thing, name]) => {
    const [description, schema] = pathParameter(thing, name);
    return { name, in: 'path', required: true, description, schema };
  });
}

/** `thing` is what the collection before the parameter holds. */
function pathParameter(thing: string, name: string): [description: string, schema: Json] {
  if (thing === 'ruleset' || name === 'ruleset')
    return ["The ruleset's id.", choice(RULESET_IDS).json];
  if (name === 'ply') return ['From 1.', { type: 'integer', minimum: 1 }];
  if (name === 'name') return ["The player's name, in any case.", STRING];
  return [`The ${thing}'s ${name}.`, name === 'code' ? STRING : ID.json];
}

const commaSeparated = (parameter: Parameter): Json =>
  parameter.schema.type === 'array' ? { ...parameter, style: 'form', explode: false } : parameter;

/** Generated clients hand over such a body as bytes, and type it so only if its format is `binary`. */
const isFile = (type: string): boolean => !/^text\/|[/+]json$/.test(type);

function successes(route: Route, shared: Shared): Json {
  const { status = 200, reply, etag, statuses } = route;
  const bodies = reply ? { 'application/json': reply } : route.content;
  const content =
    bodies &&
    mapValues(bodies, (schema, type) =>
      mediaType(isFile(type) ? schema.with({ format: 'binary' }) : schema, shared),
    );
  const headers = etag ? ETAG : undefined;
  const meanings = {
    [status]:
      { 201: 'Created.', 202: 'Accepted.', 204: 'Done.', 303: 'Go to the `Location`.' }[status] ??
      'OK.',
    ...(etag && { 304: 'What you hold is up to date.' }),
    ...statuses,
  };
  return mapValues(meanings, (description, code) => ({
    description,
    headers,
    content: code === '204' || code === '304' ? undefined : content,
  }));
}

function codesOf({
  method,
  path,
  access,
  idempotent,
  ignoresBody,
  whileSuspended,
  errors = [],
}: Route): ProblemCode[] {
  const when = (holds: unknown, code: ProblemCode): ProblemCode[] => (holds ? [code] : []);
  return [
    // Any route refuses an unknown parameter and an oversized request.
    'invalid-request',
    'too-large',
    'internal-error',
    'unavailable',
    ...errors,
    ...when(access !== 'probe', 'unauthenticated'),
    ...when(scopeFor(access), 'forbidden'),
    ...when(access === 'play' && method !== 'get' && whileSuspended !== 'always', 'suspended'),
    ...when(path.includes('{'), 'not-found'),
    ...when(method !== 'get' && !ignoresBody, 'unsupported-media-type'),
    ...when(idempotent, 'idempotency-key-reused'),
    ...when(path.startsWith('/v1/'), 'rate-limited'),
  ];
}
