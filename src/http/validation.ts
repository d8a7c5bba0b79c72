import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { plainToInstance } from 'class-transformer';
import { type ValidationError, validateSync } from 'class-validator';
import { type FieldError, Problem } from '../problem';
import { cleanInput, fieldName, pointerTo } from './input';

const MAX_ERRORS = 10;

class NoFields {}

/** A body or query as an instance of its DTO, or a 400 that names each bad field. */
export function readDto<T extends object>(dto: Type<T>, input: unknown): T {
  const instance = plainToInstance(dto, cleanInput(input));
  const errors = validateSync(instance, {
    whitelist: true,
    forbidNonWhitelisted: true,
    forbidUnknownValues: false,
    stopAtFirstError: true,
  });
  if (errors.length === 0) return instance;
  throw Problem.inFields(errors.flatMap((error) => fieldErrors(error, '')).slice(0, MAX_ERRORS));
}

export function refuseAnyFields(input: unknown): void {
  if (Object.keys(cleanInput(input)).length > 0) readDto(NoFields, input);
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
    return hasDto ? readDto(metatype as Type<object>, value) : value;
  }
}
