import { battleship } from './battleship/ruleset';
import type { Ruleset } from './kit/ruleset';
import { ladya } from './ladya/ruleset';

/** A server may know rulesets that this client does not. */
export const RULESETS: Partial<Record<string, Ruleset>> = { battleship, ladya };
