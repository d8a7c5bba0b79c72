/** Who writes a value. The server may accept more than it did, and must promise no less. */
type Writer = 'client' | 'server';

const METHODS = ['get', 'put', 'post', 'patch', 'delete'];
const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];
const CONSTRAINTS = ['format', 'pattern', 'const', 'multipleOf', 'uniqueItems'];

const missing = (items = [], from = []) => items.filter((item) => !from.includes(item));

function resolve(document, part) {
  if (!part?.$ref) return part;
  const keys = part.$ref.split('/').slice(1);
  return keys.reduce((at, key) => at?.[key], document) ?? {};
}

/** A schema with its reference followed and its `allOf` merged. */
function flatten(document, schema) {
  const { allOf = [], ...own } = resolve(document, schema);
  return allOf
    .map((part) => flatten(document, part))
    .reduce(
      (all, part) => ({
        ...all,
        ...part,
        properties: { ...all.properties, ...part.properties },
        required: [...(all.required ?? []), ...(part.required ?? [])],
      }),
      own,
    );
}

/** The alternatives of a schema, each of one type: both ways to write "or null" come out alike. */
function alternatives(document, schema, writer: Writer) {
  const flat = flatten(document, schema);
  const name = schema.$ref?.split('/').at(-1) ?? '';
  const members = flat.oneOf ?? flat.anyOf;
  // A reply's own fields hold whichever member it is.
  if (members && !(flat.properties && writer === 'server')) {
    return members.flatMap((member) => alternatives(document, member, writer));
  }
  return [flat.type ?? 'any']
    .flat()
    .map((type) => (type === 'null' ? { type } : { ...flat, type, name }));
}

/** Parameters and headers are compared as the fields of an object. */
function asObject(document, fields: [string, any][]) {
  const resolved = fields.map(([name, field]) => [name, resolve(document, field)]);
  return {
    type: 'object',
    properties: Object.fromEntries(resolved.map(([name, { schema }]) => [name, schema])),
    required: resolved.filter(([, field]) => field.required).map(([name]) => name),
  };
}

const parametersOf = ({ parameters = [] }) =>
  parameters.map((it): [string, any] => [
    `${it.in}:${it.name}${it.explode === false ? ',' : ''}`,
    it,
  ]);

/** Both ways to describe server-sent events, as text that holds items or as one item, come out alike. */
const carried = (at: string, schema) =>
  (at.endsWith('text/event-stream') && schema.contentSchema?.items) || schema;

/** Whether whoever met the `old` security requirement meets `now`. */
const admits = (now, old) =>
  Object.keys(now).every((scheme) => old[scheme] && missing(now[scheme], old[scheme]).length === 0);

/** What a program written against the OpenAPI document `before` could trip over in `after`. */
export function breakingChanges(before, after): string[] {
  const found: string[] = [];
  const compared = new Set<string>();
  const report = (at: string, change: string) => void found.push(`${at}: ${change}`);

  function eachKept(at: string, old = {}, now = {}, compare?: (at: string, old, now) => void) {
    for (const key of Object.keys(old)) {
      if (key in now) compare?.(`${at} ${key}`, old[key], now[key]);
      else report(at, `lost ${key}`);
    }
  }

  function compareSchemas(at: string, old, now, writer: Writer) {
    if (old.$ref && old.$ref === now.$ref) {
      if (compared.has(writer + old.$ref)) return;
      compared.add(writer + old.$ref);
    }
    const [olds, nows] = [alternatives(before, old, writer), alternatives(after, now, writer)];
    for (const member of olds) {
      const alike = nows.filter(({ type }) => type === member.type);
      const isAlone = olds.filter(({ type }) => type === member.type).length === 1;
      const match = alike.find(({ name }) => name === member.name) ?? (isAlone && alike[0]);
      if (match) compareMembers(member.name || at, member, match, writer);
      else report(at, `lost ${member.name || member.type}`);
    }
    if (writer === 'client') return;
    const [oldTypes, newTypes] = [olds, nows].map((all) => all.map(({ type }) => type));
    for (const type of missing(newTypes, oldTypes)) report(at, `may be ${type}`);
  }

  function compareMembers(at: string, old, now, writer: Writer) {
    if (now.enum) {
      for (const value of missing(old.enum, now.enum)) {
        if (value !== null) report(at, `lost ${value}`);
      }
    }
    const [loose, tight] = writer === 'client' ? [now, old] : [old, now];
    const changed = [
      ...LOWER_BOUNDS.filter((key) => (loose[key] ?? -Infinity) > (tight[key] ?? -Infinity)),
      ...UPPER_BOUNDS.filter((key) => (loose[key] ?? Infinity) < (tight[key] ?? Infinity)),
      ...CONSTRAINTS.filter((key) => key in loose && loose[key] !== tight[key]),
      ...['enum', 'items', 'contentSchema'].filter((key) => loose[key] && !tight[key]),
    ];
    if (loose.additionalProperties === false && tight.additionalProperties !== false) {
      if (writer === 'client') changed.push('additionalProperties');
    }
    if (writer === 'client' && 'default' in old && old.default !== now.default)
      changed.push('default');
    for (const key of changed) report(at, `changed ${key}`);
    for (const field of missing(loose.required, tight.required)) {
      report(at, `${field} is ${writer === 'client' ? 'required' : 'optional'}`);
    }
    eachKept(at, old.properties, now.properties, (...field) => compareSchemas(...field, writer));
    for (const key of ['items', 'contentSchema']) {
      if (old[key] && now[key]) compareSchemas(`${at} ${key}`, old[key], now[key], writer);
    }
  }

  function compareFields(at: string, old, now, writer: Writer) {
    compareSchemas(at, asObject(before, old), asObject(after, now), writer);
  }

  function compareContent(at: string, old, now, writer: Writer) {
    eachKept(at, old?.content, now?.content, (at, old, now) =>
      compareSchemas(at, carried(at, old.schema), carried(at, now.schema ?? {}), writer),
    );
  }

  function compareOperations(at: string, old, now, caller: Writer) {
    if (old.operationId !== now.operationId) report(at, `lost ${old.operationId}`);
    const [olds, nows] = [old, now].map(({ security }) => (security?.length ? security : [{}]));
    if (!olds.every((old) => nows.some((now) => admits(now, old)))) report(at, 'stricter security');

    compareFields(at, parametersOf(old), parametersOf(now), caller);
    compareContent(`${at} body`, old.requestBody, now.requestBody, caller);
    if (now.requestBody?.required && !old.requestBody?.required) report(at, 'body is required');

    const replier = caller === 'client' ? 'server' : 'client';
    eachKept(at, old.responses, now.responses, (at, oldReply, newReply) => {
      const [old, now] = [resolve(before, oldReply), resolve(after, newReply)];
      const [oldHeaders, newHeaders] = [old, now].map(({ headers = {} }) =>
        Object.entries(headers),
      );
      compareFields(at, oldHeaders, newHeaders, replier);
      compareContent(at, old, now, replier);
    });
  }

  for (const [section, caller] of [
    ['paths', 'client'],
    ['webhooks', 'server'],
  ] as const) {
    eachKept(section, before[section], after[section], (at, old, now) => {
      for (const method of METHODS.filter((it) => old[it])) {
        if (now[method]) compareOperations(`${at} ${method}`, old[method], now[method], caller);
        else report(at, `lost ${method}`);
      }
    });
  }
  eachKept('schemas', before.components.schemas, after.components.schemas);
  eachKept(
    'security',
    before.components.securitySchemes,
    after.components.securitySchemes,
    (at, old, now) => {
      if (old.type !== now.type || old.scheme !== now.scheme) report(at, 'changed scheme');
    },
  );
  return [...new Set(found)];
}
