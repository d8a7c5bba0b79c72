import { battleshipReviewer } from './battleship/bots/review';
import { battleshipStrategies } from './battleship/bots/strategies';
import type { Reviewer } from './kit/bots/reviewer';
import type { Strategies } from './kit/bots/strategy';
import { ladyaReviewer } from './ladya/bots/review';
import { ladyaStrategies } from './ladya/bots/strategies';
import type { AnyTypes, RulesetId, TypesFor } from './rules';

// The built-in opponents and the reviewers. Their threads load this file, so nothing here may need Nest.

const REGISTRY: { readonly [Id in RulesetId]: Strategies<TypesFor<Id>> } = {
  battleship: battleshipStrategies,
  ladya: ladyaStrategies,
};

export const strategiesOf = (id: RulesetId): Strategies<AnyTypes> => REGISTRY[id];

const REVIEWERS: { readonly [Id in RulesetId]: Reviewer<TypesFor<Id>> } = {
  battleship: battleshipReviewer,
  ladya: ladyaReviewer,
};

export const reviewerOf = (id: RulesetId): Reviewer<AnyTypes> => REVIEWERS[id];
