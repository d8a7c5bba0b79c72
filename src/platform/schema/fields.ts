import { applyDecorators, type Type } from '@nestjs/common';
import { ApiProperty, getSchemaPath } from '@nestjs/swagger';
import { formatDuration, parseDuration } from '../primitives/duration';
import { isId } from '../runtime/runtime';
import { isRecord } from './input';
import type { Union } from './union';
import { InvalidField, ReadBy, readList, readObject } from './validation';

export { InvalidField };

// Each decorator here reads a request's field, validates it and documents it, so the three agree.

export interface FieldOptions {
  readonly optional?: boolean;
  readonly description?: string;
  readonly example?: unknown;
}

export function Field(
  { optional = false, ...docs }: FieldOptions,
  schema: object,
  read: (value: unknown) => unknown,
): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ ...schema, ...docs, required: !optional }),
    ReadBy({ optional, read }),
  );
}

const NOT_TEXT = new InvalidField('must be one string');

/** Text that `parse` turns into the field's value. */
export const Parsed = (
  options: FieldOptions,
  schema: object,
  parse: (text: string) => unknown,
): PropertyDecorator =>
  Field(options, { type: 'string', ...schema }, (value) =>
    typeof value === 'string' ? parse(value) : NOT_TEXT,
  );

export function Text({
  min = 0,
  max,
  ...options
}: FieldOptions & { min?: number; max: number }): PropertyDecorator {
  const fault = new InvalidField(
    `must have ${min > 0 ? `${min} to` : 'at most'} ${max} characters`,
  );
  return Parsed(options, { minLength: min || undefined, maxLength: max }, (text) => {
    const { length } = [...text];
    return length >= min && length <= max ? text : fault;
  });
}

/** Text that a person writes, without the blanks around it. It must say something. */
export function Prose({
  max,
  oneLine,
  ...options
}: FieldOptions & { max: number; oneLine?: boolean }): PropertyDecorator {
  return Parsed(
    options,
    { minLength: options.optional ? undefined : 1, maxLength: max },
    (typed) => {
      const text = (oneLine ? typed.replace(/\s+/g, ' ') : typed).trim();
      if (text === '') return options.optional ? undefined : new InvalidField('must not be blank');
      return [...text].length <= max
        ? text
        : new InvalidField(`must have at most ${max} characters`);
    },
  );
}

export const IdField = (options: FieldOptions): PropertyDecorator =>
  Parsed(options, { format: 'uuid' }, (typed) => {
    const id = typed.trim().toLowerCase();
    return isId(id) ? id : new InvalidField('must be an id. Check that it was copied whole');
  });

function choose(choices: readonly string[], value: unknown): string | undefined {
  const typed = typeof value === 'string' ? value.trim().toLowerCase() : null;
  return choices.find((choice) => choice.toLowerCase() === typed);
}

export const Choice = (choices: readonly string[], options: FieldOptions = {}): PropertyDecorator =>
  Field(
    options,
    { type: 'string', enum: choices },
    (value) => choose(choices, value) ?? new InvalidField(`must be one of ${choices.join(', ')}`),
  );

/** Some of `choices`: an array in a body; in a query, comma-separated or repeated. */
export function Choices(
  choices: readonly string[],
  { min = 1, ...options }: FieldOptions & { min?: 0 | 1 },
): PropertyDecorator {
  const schema = { type: 'array', items: { type: 'string', enum: choices }, minItems: min };
  return Field(options, schema, (value) => {
    const typed = [value]
      .flat()
      .flatMap((item) => (typeof item === 'string' ? item.split(',') : [item]));
    const chosen = typed.map((item) => choose(choices, item));
    return chosen.length >= min && !chosen.includes(undefined)
      ? [...new Set(chosen)]
      : new InvalidField(
          `must list ${min > 0 ? 'one or more' : 'only some'} of ${choices.join(', ')}`,
        );
  });
}

const NOT_A_BOOLEAN = new InvalidField('must be true or false');

export const BooleanField = (options: FieldOptions): PropertyDecorator =>
  Field(options, { type: 'boolean' }, (value) =>
    typeof value === 'boolean' ? value : NOT_A_BOOLEAN,
  );

export const QueryBoolean = (options: FieldOptions): PropertyDecorator =>
  Parsed(options, { type: 'boolean' }, (text) => {
    const word = choose(['true', 'false'], text);
    return word ? word === 'true' : NOT_A_BOOLEAN;
  });

type IntegerOptions = FieldOptions & { min: number; max?: number };
const MAX_INT4 = 2 ** 31 - 1;

function integer(
  { min, max = MAX_INT4, ...options }: IntegerOptions,
  toNumber: (value: unknown) => unknown,
): PropertyDecorator {
  return Field(options, { type: 'integer', minimum: min, maximum: max }, (value) => {
    const number = toNumber(value);
    return typeof number === 'number' && Number.isInteger(number) && number >= min && number <= max
      ? number
      : new InvalidField(`must be a whole number from ${min} to ${max}`);
  });
}

export const IntegerField = (options: IntegerOptions): PropertyDecorator =>
  integer(options, (value) => value);

export const QueryInteger = (options: IntegerOptions): PropertyDecorator =>
  integer(options, (value) =>
    typeof value === 'string' && /^ *\d+ *$/.test(value) ? +value : null,
  );

/** An ISO 8601 duration, read into milliseconds. */
export function Duration({
  min,
  max,
  ...options
}: FieldOptions & { min: number; max: number }): PropertyDecorator {
  const range = `from ${formatDuration(min)} to ${formatDuration(max)}`;
  const description = `${options.description} An ISO 8601 duration ${range}.`;
  return Field({ ...options, description }, { type: 'string' }, (value) => {
    const duration = typeof value === 'string' ? parseDuration(value) : null;
    if (duration === null) {
      return new InvalidField(
        'must be an ISO 8601 duration such as P3D, PT12H or PT30M, not a bare number, months or years',
      );
    }
    return duration >= min && duration <= max ? duration : new InvalidField(`must be ${range}`);
  });
}

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

export const Texts = ({ max, ...options }: FieldOptions & { max: number }): PropertyDecorator =>
  Field(options, { type: 'array', items: { type: 'string' }, maxItems: max }, (value) =>
    isTexts(value) && value.length <= max
      ? value
      : new InvalidField(`must be an array of at most ${max} strings`),
  );

export const TextLists = (options: FieldOptions): PropertyDecorator =>
  Field(options, { type: 'array', items: { type: 'array', items: { type: 'string' } } }, (value) =>
    Array.isArray(value) && value.every(isTexts)
      ? value
      : new InvalidField('must be an array of arrays of strings'),
  );

export function ListOf(
  dto: Type<object>,
  { min, max, ...options }: FieldOptions & { min: number; max: number },
): PropertyDecorator {
  const schema = {
    type: 'array',
    items: { $ref: getSchemaPath(dto) },
    minItems: min,
    maxItems: max,
  };
  return Field(options, schema, (value) =>
    Array.isArray(value) && value.length >= min && value.length <= max && value.every(isRecord)
      ? readList(dto, value)
      : new InvalidField(`must be an array of ${min} to ${max} objects`),
  );
}

/** An object with a DTO of its own. A `nullable` one must be among its operation's `clears`. */
export function Nested(
  dto: Type<object>,
  { nullable = false, ...options }: FieldOptions & { nullable?: boolean },
): PropertyDecorator {
  const members = [{ $ref: getSchemaPath(dto) }, { type: 'null' }];
  return Field(options, nullable ? { type: 'object', oneOf: members } : { type: dto }, (value) => {
    if (value === null) return null;
    return isRecord(value) ? readObject(dto, value) : new InvalidField('must be an object');
  });
}

export const OneOf = <T extends object>(
  union: Union<T>,
  options: FieldOptions,
): PropertyDecorator =>
  // Without a `type`, Nest would describe whichever class the compiler reflects for the field.
  Field(options, { type: 'object', ...union.schema.json }, (value) => {
    const member = union.memberFor(value);
    return member
      ? readObject(member, value as object)
      : new InvalidField(`must be an object whose "${union.tag}" is ${union.choices}`);
  });
