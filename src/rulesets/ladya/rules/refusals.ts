import { Refusal } from '../../kit/rules/refusal';
import { holeName } from './board';
import type { Hole, LadyaRefusal } from './types';

export const badHole = (rule: LadyaRefusal, detail: string): Refusal =>
  new Refusal('bad-cell', detail, { rule, cells: [] });

export const illegalSail = (rule: LadyaRefusal, detail: string, holes: readonly Hole[]): Refusal =>
  new Refusal('illegal-move', detail, { rule, cells: [...new Set(holes)].map(holeName) });
