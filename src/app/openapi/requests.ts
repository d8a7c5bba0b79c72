import { COMPONENTS, type Json, mapValues } from '../../platform/schema/schema';

/**
 * The request DTOs as the server reads them: closed to unknown fields, with `null` the same as absence.
 * One that `replies` hold too, as `legalMoves` holds moves, promises them no `null`.
 */
export function requestSchemas(dtos: Record<string, Json>, replies: unknown): Json {
  const inReplies = namesIn(replies, { ...dtos, ...COMPONENTS });
  return mapValues(dtos, (dto, name) => ({
    ...(inReplies.has(name) ? dto : withNulls(dto)),
    additionalProperties: false,
  }));
}

/** The names of the schemas that a part of the document refers to, at any depth. */
function namesIn(part: unknown, schemas: Json, found = new Set<string>()): Set<string> {
  for (const [, name] of JSON.stringify(part).matchAll(/"#\/components\/schemas\/(\w+)"/g)) {
    if (!found.has(name)) namesIn(schemas[name], schemas, found.add(name));
  }
  return found;
}

function withNulls(dto: Json): Json {
  const required = (dto.required ?? []) as string[];
  const properties = mapValues(dto.properties as Record<string, Json>, (field, name) =>
    required.includes(name) ? field : orNull(field),
  );
  return { ...dto, properties };
}

function orNull(field: Json): Json {
  const { type, $ref, allOf, oneOf, ...rest } = field;
  // Nest refers to a schema in any of these three ways.
  const members = ($ref ? [{ $ref }] : (allOf ?? oneOf)) as Json[] | undefined;
  if (members) {
    return { ...rest, oneOf: [...members.filter((it) => it.type !== 'null'), { type: 'null' }] };
  }
  const choices = field.enum ? { enum: [...(field.enum as unknown[]), null] } : {};
  return { ...field, type: [type, 'null'], ...choices };
}
