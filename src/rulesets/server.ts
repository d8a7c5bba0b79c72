import { battleshipServer } from './battleship/server';
import type { RulesetRows } from './kit/api/rows';
import type { ServerRuleset } from './kit/api/server-ruleset';
import type { Renderer } from './kit/drawing/renderer';
import { ladyaServer } from './ladya/server';
import { type AnyTypes, RULESET_IDS, type RulesetId, type TypesFor } from './rules';

// What the HTTP server needs of every game: requests, schemas, examples, drawing and routes.

const REGISTRY: { readonly [Id in RulesetId]: ServerRuleset<TypesFor<Id>> } = {
  battleship: battleshipServer,
  ladya: ladyaServer,
};

/** Shared code sees every game through the same contract, and only hands it its own values. */
const serverPartOf = (id: RulesetId): ServerRuleset<AnyTypes> =>
  REGISTRY[id] as ServerRuleset<AnyTypes>;

export const rendererFor = (id: RulesetId): Renderer<AnyTypes> => serverPartOf(id).renderer;

export const rowsFor = (id: RulesetId): RulesetRows<AnyTypes> => serverPartOf(id).rows;

type Picker<Part> = (ruleset: ServerRuleset<AnyTypes>, id: RulesetId) => Part;

/** One part of each ruleset, in the order of `RULESET_IDS`. */
export const fromEachRuleset = <Part>(pick: Picker<Part>): Part[] =>
  RULESET_IDS.map((id) => pick(serverPartOf(id), id));

/** Every ruleset's entries in one table, as the API has one namespace for moves, one for events, and so on. */
export function mergedFromRulesets<Table extends object>(pick: Picker<Table>): Table {
  const entries = fromEachRuleset(pick).flatMap((table) => Object.entries(table));
  const names = entries.map(([name]) => name);
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) throw new Error(`Two rulesets use the name "${twice}". Rename the newer one's.`);
  return Object.fromEntries(entries) as Table;
}
