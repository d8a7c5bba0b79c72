import { ApiSchema } from '@nestjs/swagger';
import { BooleanField, Texts } from '../../platform/schema/fields';

@ApiSchema({ description: 'Each ruleset needs its own field, and refuses the others.' })
export class NewOrders {
  @Texts({
    optional: true,
    max: 100,
    description: 'Battleship: cells to fire at in turn, until the first hit or sinking.',
    example: ['A1', 'В-3'],
  })
  shots?: string[];

  @BooleanField({
    optional: true,
    description: 'Ladya: play any throw that has one resulting position.',
  })
  playForced?: boolean;
}
