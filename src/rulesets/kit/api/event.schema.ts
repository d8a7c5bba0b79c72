import { INSTANT } from '../../../platform/openapi/values';
import {
  choice,
  type Fields,
  integer,
  model,
  pascalCase,
  type Schema,
  type Variant,
} from '../../../platform/schema/schema';

interface Typed {
  readonly type: string;
}

/** One of `Events`, as a log shows it. */
export type EventOf<Events extends Typed, Type> = Variant<Events, 'type', Type> & {
  readonly seq: number;
  readonly at: string;
};

/** Gives a function that makes the schema of each of `Events`: `draw-offered` is `DrawOfferedEvent`. */
export const eventSchemas =
  <Events extends Typed>() =>
  <Type extends Events['type']>(
    type: Type,
    description: string,
    fields: NoInfer<Fields<Omit<EventOf<Events, Type>, 'seq' | 'type' | 'at'>>>,
  ): Schema<EventOf<Events, Type>> =>
    model(`${pascalCase(type)}Event`, description, {
      seq: integer(6),
      type: choice([type]),
      at: INSTANT,
      ...fields,
    } as Fields<EventOf<Events, Type>>);

export const PLY = integer(1).describe('The first move after any setting up is ply 1.');
