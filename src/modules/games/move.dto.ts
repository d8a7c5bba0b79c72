import { Union } from '../../platform/schema/union';
import { type MoveBody, NotationMove } from '../../rulesets/kit/api/move.dto';
import type { Notation } from '../../rulesets/kit/rules/notation';
import type { Move } from '../../rulesets/rules';
import { mergedFromRulesets } from '../../rulesets/server';

export type PostedMove = (Move | Notation) & MoveBody;

export const MOVES = new Union<PostedMove>('Move', 'A move of any ruleset.', 'type', {
  ...mergedFromRulesets(({ requests }) => requests.moves),
  notation: NotationMove,
});
