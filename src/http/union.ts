import type { PipeTransform, Type } from '@nestjs/common';
import { getSchemaPath, type SchemaObject } from '@nestjs/swagger';
import { Problem } from '../problem';
import { cleanInput, isRecord } from './input';
import { readDto } from './validation';

/** DTOs told apart by one field. As a pipe, it validates a body that may be any of them. */
export class Union<T extends object> implements PipeTransform {
  constructor(
    readonly tag: string,
    readonly members: Readonly<Record<string, Type<T>>>,
  ) {}

  get schema(): SchemaObject {
    const paths = Object.entries(this.members).map(([tag, dto]) => [tag, getSchemaPath(dto)]);
    return {
      oneOf: paths.map(([, $ref]) => ({ $ref })),
      discriminator: {
        propertyName: this.tag,
        mapping: Object.fromEntries(paths) as Record<string, string>,
      },
    };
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

  transform(body: unknown): T {
    const member = this.memberFor(cleanInput(body));
    if (!member) throw Problem.inField(this.tag, `"${this.tag}" must be ${this.choices}.`);
    return readDto(member, body);
  }
}
