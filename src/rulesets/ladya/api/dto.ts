import { ApiExtraModels } from '@nestjs/swagger';
import { BooleanField, Choice, ListOf, Text } from '../../../platform/schema/fields';
import { MoveBody } from '../../kit/api/move.dto';
import type { LadyaMove, TypedStep } from '../rules/types';

class Step implements TypedStep {
  @Text({ max: 1000, example: 'a1' })
  from!: string;

  @Text({ max: 1000, example: 'm4' })
  to!: string;
}

@ApiExtraModels(Step)
export class SailMove extends MoveBody implements LadyaMove {
  @Choice(['sail'])
  type!: 'sail';

  @ListOf(Step, { min: 1, max: 2, description: 'Played in the order given.' })
  steps!: Step[];
}

export const ORDER_FIELDS = {
  playForced: BooleanField({
    optional: true,
    description: 'Ladya: play any throw that has one resulting position.',
  }),
};
