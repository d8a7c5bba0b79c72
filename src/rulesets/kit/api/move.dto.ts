import { Choice, IntegerField, Text } from '../../../platform/schema/fields';
import type { Notation } from '../rules/notation';

export abstract class MoveBody {
  @IntegerField({
    optional: true,
    min: 0,
    description: "The game's `ply` as you last saw it. If it has moved on, you get `stale-ply`.",
  })
  ply?: number;
}

export class NotationMove extends MoveBody implements Notation {
  @Choice(['notation'])
  type!: 'notation';

  @Text({
    max: 4000,
    description: 'A move of any ruleset, as a person types it or the transcript writes it.',
    example: 'a2→a1, m3→m6',
  })
  text!: string;
}
