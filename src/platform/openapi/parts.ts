import type { AnySchema, Json } from '../schema/schema';

/** The parts of the document that operations share, gathered as they are described. */
export interface Shared {
  readonly responses: Record<string, Json>;
  readonly examples: Record<string, Json>;
}

export const header = (
  name: string,
  description: string,
  schema: Json = { type: 'string' },
): Json => ({
  name,
  in: 'header',
  description,
  schema,
});

/** An example of a named schema stands once in the document, however many replies show it. */
export function mediaType({ json, exampleValue: example }: AnySchema, { examples }: Shared): Json {
  const name = (json.$ref as string | undefined)?.split('/').at(-1);
  if (!name) return { schema: json, example };
  let key = name;
  for (let n = 2; key in examples && examples[key].value !== example; n++) key = `${name}${n}`;
  examples[key] = { value: example };
  return { schema: json, examples: { [name]: { $ref: `#/components/examples/${key}` } } };
}
