import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { validateSync, type ValidationError } from 'class-validator';
import { type FieldError, Problem } from '../http/problem';
import { fieldName, pointerTo } from './input';

const MAX_ERRORS = 10;

class NoFields {}

/** Most requests have no query, and validating nothing again each time is not free. */
const validWhenEmpty = new Set<Type<object>>();

/** A cleaned body or query as an instance of its DTO, or a 400 that names each bad field. */
export function readDto<T extends object>(dto: Type<T>, fields: object): T {
  const isEmpty = Object.keys(fields).length === 0;
  if (isEmpty && validWhenEmpty.has(dto)) return new dto();

  const instance = plainToInstance(dto, fields);
  const errors = validateSync(instance, {
    whitelist: true,
    forbidNonWhitelisted: true,
    forbidUnknownValues: false,
    stopAtFirstError: true,
  });
  if (errors.length === 0) {
    if (isEmpty) validWhenEmpty.add(dto);
    return instance;
  }
  throw Problem.inFields(errors.flatMap((error) => fieldErrors(error, '')).slice(0, MAX_ERRORS));
}

export function refuseAnyFields(fields: object): void {
  readDto(NoFields, fields);
}

function fieldErrors(error: ValidationError, parent: string): FieldError[] {
  const pointer = pointerTo(parent, error.property);
  const [[constraint, message] = []] = Object.entries(error.constraints ?? {});
  if (!constraint) return (error.children ?? []).flatMap((child) => fieldErrors(child, pointer));
  const fault = constraint === 'whitelistValidation' ? 'is not known here' : message;
  return [{ pointer, detail: `${fieldName(pointer)} ${fault}.` }];
}

export class DtoPipe implements PipeTransform {
  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    // A union has no class of its own, and brings its own pipe.
    const hasDto = (type === 'body' || type === 'query') && metatype && metatype !== Object;
    return hasDto ? readDto(metatype as Type<object>, value as object) : value;
  }
}
