import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { IntersectionType, PickType } from '@nestjs/swagger';
import { type FieldError, Problem } from '../http/problem';
import { fieldName, pointerTo } from './input';

const MAX_ERRORS = 10;

/** What is wrong with a value, worded to follow the field's name. */
export class InvalidField {
  constructor(readonly message: string) {}
}

/** An object or an array, and what is wrong inside it. */
class InvalidParts {
  constructor(readonly faults: readonly Fault[]) {}
}

type Fault = readonly [name: string, fault: InvalidField | InvalidParts];

export interface FieldReader {
  readonly optional: boolean;
  /** The field's value, or an `InvalidField`. */
  readonly read: (value: unknown) => unknown;
}

const UNKNOWN = new InvalidField('is not known here');
const MISSING = new InvalidField('is required');

const isInvalid = (value: unknown): value is Fault[1] =>
  value instanceof InvalidField || value instanceof InvalidParts;

const declared = new Map<unknown, Map<string, FieldReader>>();
const withInherited = new Map<unknown, Map<string, FieldReader>>();

/** A DTO's fields: those that it declares, then those that it inherits. */
function readersOf(dto: unknown): Map<string, FieldReader> {
  let readers = withInherited.get(dto);
  if (!readers) {
    const own = declared.get(dto) ?? [];
    const inherited = dto === null ? [] : readersOf(Object.getPrototypeOf(dto));
    // A key keeps its first place and its last value.
    withInherited.set(dto, (readers = new Map([...own, ...inherited, ...own])));
  }
  return readers;
}

export const ReadBy =
  (reader: FieldReader): PropertyDecorator =>
  ({ constructor: dto }, name) =>
    void declared.set(dto, new Map(declared.get(dto)).set(String(name), reader));

/** A base class with some of a DTO's fields. Nest's own would document them, but not read them. */
export function SomeOf<T, Name extends keyof T & string>(
  dto: Type<T>,
  names: readonly Name[],
): Type<Pick<T, Name>> {
  const picked = PickType(dto, names);
  const readers = [...readersOf(dto)].filter(([name]) => names.includes(name as Name));
  declared.set(picked, new Map(readers));
  return picked;
}

/** A base class with the fields of two DTOs. */
export function BothOf<A extends object, B extends object>(
  one: Type<A>,
  other: Type<B>,
): Type<A & B> {
  const both = IntersectionType(one, other);
  declared.set(both, new Map([...readersOf(one), ...readersOf(other)]));
  return both as Type<A & B>;
}

/** An instance of the DTO, or all that is wrong with the fields. */
export function readObject<T extends object>(dto: Type<T>, fields: object): T | InvalidParts {
  const given = fields as Record<string, unknown>;
  const readers = readersOf(dto);
  const instance = new dto() as Record<string, unknown>;
  const faults: Fault[] = [];
  for (const name in given) if (!readers.has(name)) faults.push([name, UNKNOWN]);
  for (const [name, { optional, read }] of readers) {
    if (given[name] !== undefined) instance[name] = read(given[name]);
    const value = instance[name];
    if (isInvalid(value)) faults.push([name, value]);
    else if (value === undefined && !optional) faults.push([name, MISSING]);
  }
  return faults.length > 0 ? new InvalidParts(faults) : (instance as T);
}

export function readList<T extends object>(
  dto: Type<T>,
  list: readonly object[],
): T[] | InvalidParts {
  const items = list.map((fields) => readObject(dto, fields));
  const faults = items.flatMap((item, index): Fault[] =>
    isInvalid(item) ? [[`${index}`, item]] : [],
  );
  return faults.length > 0 ? new InvalidParts(faults) : (items as T[]);
}

/** A cleaned body or query as an instance of its DTO, or a 400 that names each bad field. */
export function readDto<T extends object>(dto: Type<T>, fields: object): T {
  const instance = readObject(dto, fields);
  if (!(instance instanceof InvalidParts)) return instance;
  throw Problem.inFields(fieldErrors(instance, '').slice(0, MAX_ERRORS));
}

class NoFields {}

export function refuseAnyFields(fields: object): void {
  readDto(NoFields, fields);
}

const fieldErrors = (invalid: Fault[1], pointer: string): FieldError[] =>
  invalid instanceof InvalidField
    ? [{ pointer, detail: `${fieldName(pointer)} ${invalid.message}.` }]
    : invalid.faults.flatMap(([name, fault]) => fieldErrors(fault, pointerTo(pointer, name)));

export class DtoPipe implements PipeTransform {
  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    // A union has no class of its own, and brings its own pipe.
    const hasDto = (type === 'body' || type === 'query') && metatype && metatype !== Object;
    return hasDto ? readDto(metatype as Type<object>, value as object) : value;
  }
}
