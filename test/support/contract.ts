import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// Holds what the server sends to the committed openapi.json. The document leaves replies open to
// new fields, for the sake of clients. Here they are closed, so that none goes undeclared.

export const DOCUMENT_FILE = join(__dirname, '..', '..', 'openapi.json');
export const readDocument = (reviver?) => JSON.parse(readFileSync(DOCUMENT_FILE, 'utf8'), reviver);

const lazily = <T>(make: () => T) => {
  let made: T;
  return () => (made ??= make());
};

const document = lazily(readDocument);

const ajv = lazily(() => {
  const [Ajv, addFormats] = ['ajv/dist/2020', 'ajv-formats'].map((name) =>
    jest.requireActual<any>(name),
  );
  const options = { strict: false, meta: false, validateSchema: false, inlineRefs: false };
  const validator = addFormats(new Ajv({ ...options, code: { optimize: false } }));
  const { schemas } = readDocument((_, value) =>
    value?.properties ? { ...value, additionalProperties: false } : value,
  ).components;
  return validator.addSchema({ components: { schemas } }, 'api');
});

const validators = new Map();

export function checkValue(schema: object, value: unknown, what: string) {
  const key = JSON.stringify(schema).replaceAll('"#/', '"api#/');
  if (!validators.has(key)) validators.set(key, ajv().compile(JSON.parse(key)));
  const validate = validators.get(key);
  if (validate(value)) return;
  const faults = validate.errors
    // In a union, every other member objects to the tag.
    .filter(({ instancePath }) => validate.errors.length === 1 || !instancePath.endsWith('/type'))
    .map(
      ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
    );
  breach(what, `${[...new Set(faults)].join('\n')}\n${JSON.stringify(value)?.slice(0, 2000)}`);
}

function breach(what: string, fault: string): never {
  throw new Error(`${what} is not as openapi.json says: ${fault}`);
}

/** What a `$ref` points at, or the part itself. */
export const resolved = (part) =>
  part?.$ref
    ?.split('/')
    .slice(1)
    .reduce((at, key) => at[key], document()) ?? part;

/** Fixed paths come first, so that `/v1/games/export` is not taken for a game. */
const routes = lazily(() =>
  Object.keys(document().paths)
    .sort((a, b) => Number(a.includes('{')) - Number(b.includes('{')))
    .map((path) => ({ path, pattern: new RegExp(`^${path.replace(/\{\w+\}/g, '[^/]*')}/?$`) })),
);

function operationAt(method: string, url: string) {
  const path = new URL(url, 'http://localhost').pathname;
  return routes()
    .map((route) => route.pattern.test(path) && document().paths[route.path][method.toLowerCase()])
    .find(Boolean);
}

export interface Reply {
  status: number;
  headers: Record<string, any>;
  text: string;
}

/** Throws unless the status, headers, media type and body are all declared for this route. */
export function checkReply(method: string, url: string, { status, headers, text }: Reply) {
  const what = `The ${status} of ${method.toUpperCase()} ${url}`;
  const operation = operationAt(method, url);
  // Outside the API are pages and their files.
  if (!operation && !url.startsWith('/v1/')) return;
  const responses = operation?.responses ?? { 404: document().components.responses.NotFound };
  const response = resolved(responses[status]) ?? breach(what, `undeclared status\n${text}`);

  for (const [name, { required }] of Object.entries<any>(response.headers ?? {})) {
    if (required && !(name.toLowerCase() in headers)) breach(what, `no ${name} header`);
  }
  if (!response.content) return text === '' || breach(what, 'undeclared body');
  const type = headers['content-type']?.split(';')[0];
  const { schema } = response.content[type] ?? breach(what, `undeclared media type ${type}`);
  if (/[/+]json$/.test(type)) return checkValue(schema, JSON.parse(text), what);
  const ofItem = schema.contentSchema?.items ?? schema;
  for (const item of itemsIn(type, text)) checkValue(ofItem, item, what);
}

/** The JSON values that a stream carries. What follows the last newline was cut off. */
function itemsIn(type: string, text: string) {
  const lines = text.split('\n').slice(0, -1);
  if (type === 'application/x-ndjson') return lines.map((line) => JSON.parse(line));
  if (type !== 'text/event-stream') return [];
  return lines.filter((line) => line.startsWith('data:')).map((line) => JSON.parse(line.slice(5)));
}

export function checkWebhook(headers: Record<string, string>, item: unknown) {
  const { parameters, requestBody } = document().webhooks.feedItem.post;
  for (const { name, schema } of parameters)
    checkValue(schema, headers[name], `The ${name} header`);
  const { schema } = requestBody.content[headers['content-type']];
  checkValue(schema, item, "A webhook's body");
}
