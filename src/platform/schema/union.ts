import type { PipeTransform, Type } from '@nestjs/common';
import { getSchemaPath } from '@nestjs/swagger';
import { Problem } from '../http/problem';
import { isRecord } from './input';
import { discriminated, mapValues, named, Schema } from './schema';
import { readDto } from './validation';

/** DTOs told apart by one field. As a pipe, it validates a body that may be any of them. */
export class Union<T extends object> implements PipeTransform {
  readonly schema: Schema<T>;

  constructor(
    name: string,
    description: string,
    readonly tag: string,
    readonly members: Readonly<Record<string, Type<T>>>,
  ) {
    const paths = mapValues(members, (dto) => getSchemaPath(dto));
    this.schema = named(name, description, new Schema(discriminated(tag, paths), undefined));
  }

  get choices(): string {
    return `one of ${Object.keys(this.members).join(', ')}`;
  }

  memberFor(value: unknown): Type<T> | undefined {
    const tag = isRecord(value) ? value[this.tag] : undefined;
    return typeof tag === 'string' && Object.hasOwn(this.members, tag)
      ? this.members[tag]
      : undefined;
  }

  transform(body: object): T {
    const member = this.memberFor(body);
    if (!member) throw Problem.inField(this.tag, `"${this.tag}" must be ${this.choices}.`);
    return readDto(member, body);
  }
}
