import { battleship } from './battleship/rules/ruleset';
import type { Ruleset } from './kit/rules/ruleset';
import { ladya } from './ladya/rules/ruleset';

// The pure rules of every game. `flotilla/engine` loads this file, so nothing here may need Nest.

const REGISTRY = {
  battleship,
  ladya,
};

export type RulesetId = keyof typeof REGISTRY;

type TypesOf<R> = R extends Ruleset<infer Types> ? Types : never;
export type AnyTypes = TypesOf<(typeof REGISTRY)[RulesetId]>;

/** One ruleset's own types, for tables that have an entry for each. */
export type TypesFor<Id extends RulesetId> = TypesOf<(typeof REGISTRY)[Id]>;

export type Position = AnyTypes['position'];
export type PositionView = AnyTypes['positionView'];
export type Move = AnyTypes['move'];
export type HouseRules = AnyTypes['houseRules'];
export type Orders = AnyTypes['orders'];
export type RulesetEvent = AnyTypes['event'];
export type RulesetEventView = AnyTypes['eventView'];

export const RULESET_IDS = Object.keys(REGISTRY) as RulesetId[];

/** Shared code sees every game through the same contract, and only hands it its own values. */
export const rulesetOf = (id: RulesetId): Ruleset<AnyTypes> => REGISTRY[id] as Ruleset<AnyTypes>;
