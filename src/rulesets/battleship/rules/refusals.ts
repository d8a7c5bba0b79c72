import { Refusal, type RefusalCode } from '../../kit/rules/refusal';
import type { BattleshipRefusal } from './types';

type Refuse = (rule: BattleshipRefusal, detail: string, cells?: readonly string[]) => Refusal;

const refusing =
  (code: RefusalCode): Refuse =>
  (rule, detail, cells = []) =>
    new Refusal(code, detail, { rule, cells });

export const badCell = refusing('bad-cell');
export const cellAlreadyKnown = refusing('cell-already-known');
export const illegalFleet = refusing('illegal-fleet');
export const invalidRequest = refusing('invalid-request');
export const wrongPhase = refusing('wrong-phase');
