import { IntegerField } from '../../../platform/schema/fields';

export abstract class MoveBody {
  @IntegerField({
    optional: true,
    min: 0,
    description: "The game's `ply` as you last saw it. If it has moved on, you get `stale-ply`.",
  })
  ply?: number;
}
