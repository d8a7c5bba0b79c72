import { Refusal } from '../../kit/rules/refusal';
import { holeName } from './board';
import type { Hole, LadyaRule } from './types';

export const badHole = (rule: LadyaRule, detail: string): Refusal =>
  new Refusal('bad-cell', detail, { rule, cells: [] });

export const illegalSail = (rule: LadyaRule, detail: string, holes: readonly Hole[]): Refusal =>
  new Refusal('illegal-move', detail, { rule, cells: [...new Set(holes)].map(holeName) });
