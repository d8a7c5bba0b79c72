import type { EventView } from '../../../engine/view';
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

type EventOf<Type> = Variant<EventView, 'type', Type>;

/** The schema of one type of event: `shot-fired` is named `ShotFiredEvent`. */
export const event = <Type extends EventView['type']>(
  type: Type,
  description: string,
  fields: NoInfer<Fields<Omit<EventOf<Type>, 'seq' | 'type' | 'at'>>>,
): Schema<EventOf<Type>> =>
  model(`${pascalCase(type)}Event`, description, {
    seq: integer(6),
    type: choice([type]),
    at: INSTANT,
    ...fields,
  } as Fields<EventOf<Type>>);

export const PLY = integer(1).describe('The first shot or sail is ply 1.');
