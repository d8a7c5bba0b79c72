import { ApiSchema } from '@nestjs/swagger';
import { BooleanField, Choice, Text, TextLists, Texts } from '../../../platform/schema/fields';
import { MoveBody } from '../../kit/api/move.dto';
import type { PlaceFleet, Shot } from '../rules/types';

@ApiSchema({ description: 'Takes exactly one of `ships`, `grid` and `random`.' })
export class PlaceFleetMove extends MoveBody implements PlaceFleet {
  @Choice(['place-fleet'])
  type!: 'place-fleet';

  @TextLists({
    optional: true,
    description:
      'Ten ships, in any order. Each is a list of its cells, or its two ends: `["A1", "A4"]` or `["A1-A4"]`.',
  })
  ships?: string[][];

  @Texts({
    optional: true,
    max: 100,
    description:
      'Ten rows, row 1 first, with one mark for decks and another for water, such as `S` and `.`. ' +
      'Column letters, row numbers and a frame may come with them, and a string may hold several lines.',
  })
  grid?: string[];

  @BooleanField({ optional: true, description: 'Let the server draw a fleet.' })
  random?: boolean;
}

export class ShotMove extends MoveBody implements Shot {
  @Choice(['shot'])
  type!: 'shot';

  @Text({ max: 1000, description: 'In either alphabet: `B4` or `Б-4`.', example: 'Б-4' })
  cell!: string;
}

export const ORDER_FIELDS = {
  shots: Texts({
    optional: true,
    max: 100,
    description: 'Battleship: cells to fire at in turn, until the first hit or sinking.',
    example: ['A1', 'В-3'],
  }),
};
