/** JSON Schema, or a part of the OpenAPI document. */
export type Json = Readonly<Record<string, unknown>>;

/** Describes every value of `T`, so a type that gains a field, a choice or `null` fails to compile. */
export class Schema<in T> {
  declare private readonly covers: (value: T) => void;

  constructor(
    readonly json: Json,
    readonly exampleValue: unknown,
    readonly isOptional = false,
  ) {}

  with(keywords: Json): Schema<T> {
    return new Schema({ ...this.json, ...keywords }, this.exampleValue, this.isOptional);
  }

  describe(description: string): Schema<T> {
    return this.with({ description });
  }

  /** The same, with another example. An object's example is made of its fields'. */
  example(example: T): Schema<T> {
    return new Schema(this.json, example, this.isOptional);
  }
}

export type AnySchema = Schema<never>;
export type Fields<T> = { readonly [Name in keyof Required<T>]: Schema<T[Name]> };

export const exampleOf = <T>(schema: Schema<T>): T => schema.exampleValue as T;

/** The member of a union whose `Tag` is `Value`. */
export type Variant<T, Tag extends keyof T, Value> = T extends unknown
  ? Value extends T[Tag]
    ? Omit<T, Tag> & Record<Tag, Value>
    : never
  : never;

export const mapValues = <T, U>(
  record: Readonly<Record<string, T>>,
  map: (value: T, key: string) => U,
): Record<string, U> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));

export const pascalCase = (words: string): string =>
  words.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

/** Every schema that has a name: the document's `components.schemas`, beside the request DTOs. */
export const COMPONENTS: Record<string, Json> = {};

export function named<T>(name: string, description: string, schema: Schema<T>): Schema<T> {
  if (name in COMPONENTS) throw new Error(`Two schemas are named ${name}.`);
  COMPONENTS[name] = { description, ...schema.json };
  return new Schema({ $ref: `#/components/schemas/${name}` }, schema.exampleValue);
}

export const text = (example: string, keywords: Json = {}): Schema<string> =>
  new Schema({ type: 'string', ...keywords }, example);

export const integer = (example: number): Schema<number> =>
  new Schema({ type: 'integer', minimum: 0 }, example);

export const number = (example: number): Schema<number> => new Schema({ type: 'number' }, example);

export const boolean = (example: boolean): Schema<boolean> =>
  new Schema({ type: 'boolean' }, example);

export const choice = <const T extends string>(choices: readonly T[]): Schema<NoInfer<T>> =>
  new Schema({ type: 'string', enum: choices }, choices[0]);

export function nullable<T>(
  { json }: Schema<T>,
  example: NoInfer<T> | null = null,
): Schema<T | null> {
  if (json.$ref) return new Schema({ oneOf: [json, { type: 'null' }] }, example);
  const choices = json.enum ? { enum: [...(json.enum as unknown[]), null] } : {};
  return new Schema({ ...json, type: [json.type, 'null'], ...choices }, example);
}

export const optional = <T>({ json, exampleValue: example }: Schema<T>): Schema<T | undefined> =>
  new Schema(json, example, true);

export const array = <T>({ json, exampleValue: example }: Schema<T>): Schema<readonly T[]> =>
  new Schema({ type: 'array', items: json }, [example]);

export const exactly = <T>(count: number, item: Schema<T>): Schema<readonly T[]> =>
  array(item)
    .with({ minItems: count, maxItems: count })
    .example(Array<T>(count).fill(exampleOf(item)));

/** It leaves room for more fields, which clients must ignore. */
export function object<T>(fields: Fields<T>): Schema<T> {
  const all = fields as Record<string, AnySchema>;
  const required = Object.keys(all).filter((name) => !all[name].isOptional);
  return new Schema(
    { type: 'object', required, properties: mapValues(all, (field) => field.json) },
    mapValues(all, (field) => field.exampleValue),
  );
}

export const model = <T>(name: string, description: string, fields: Fields<T>): Schema<T> =>
  named(name, description, object(fields));

/** Named schemas that one field tells apart. Its example is that of the first. */
export function union<T extends Record<Tag, string>, Tag extends string>(
  tag: Tag,
  members: { readonly [Value in T[Tag]]: Schema<Variant<T, Tag, Value>> },
): Schema<T> {
  const all = members as Record<string, AnySchema>;
  const mapping = mapValues(all, (member) => member.json.$ref as string);
  return new Schema(discriminated(tag, mapping), Object.values(all)[0].exampleValue);
}

export const discriminated = (tag: string, mapping: Record<string, string>): Json => ({
  type: 'object',
  oneOf: Object.values(mapping).map(($ref) => ({ $ref })),
  discriminator: { propertyName: tag, mapping },
});
