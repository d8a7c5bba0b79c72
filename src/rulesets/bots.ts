import { battleshipStrategies } from './battleship/bots/strategies';
import type { Strategies } from './kit/bots/strategy';
import { ladyaStrategies } from './ladya/bots/strategies';
import type { AnyTypes, RulesetId, TypesFor } from './rules';

// The built-in opponents. Their thread loads this file, so nothing here may need Nest.

const REGISTRY: { readonly [Id in RulesetId]: Strategies<TypesFor<Id>> } = {
  battleship: battleshipStrategies,
  ladya: ladyaStrategies,
};

export const strategiesOf = (id: RulesetId): Strategies<AnyTypes> => REGISTRY[id];
