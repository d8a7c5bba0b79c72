import { type Random, randomHex } from '../platform/primitives/random';
import { SEED_BYTES } from '../rulesets/kit/rules/chance';
import { Refusal } from '../rulesets/kit/rules/refusal';
import { rulesOf } from '../rulesets/rules';
import type { GameCreated, GameSettings } from './events';

const INVITE_BYTES = 12;

export interface Proposal {
  readonly settings: GameSettings;
  readonly creator: string;
  readonly challenged?: string;
  readonly rematchOf?: string;
  readonly entropy?: string;
}

/** A game's first event. */
export function create(proposal: Proposal, random: Random): GameCreated | Refusal {
  const conflict = conflictIn(proposal);
  if (conflict) return new Refusal('invalid-request', conflict);

  const { settings, creator, challenged = null, rematchOf = null, entropy = '' } = proposal;
  const needsInvite = settings.visibility === 'private' && challenged === null;
  return {
    type: 'game-created',
    settings,
    rulesVersion: rulesOf(settings.ruleset).version,
    creator,
    challenged,
    invite: needsInvite ? randomHex(random, INVITE_BYTES) : null,
    rematchOf,
    seed: randomHex(random, SEED_BYTES),
    entropy,
  };
}

function conflictIn({ settings, creator, challenged }: Proposal): string | null {
  const { rated, visibility, timeControl } = settings;
  if (challenged === creator) return 'You cannot challenge yourself. Name another opponent.';
  if (rated && visibility === 'private') return 'A rated game must be public.';
  if (rated && timeControl.kind === 'none') return 'A rated game needs a clock.';
  if (timeControl.kind === 'none' && timeControl.vacation) {
    return 'A game without a clock has nothing for a vacation to stop. Leave "vacation" out.';
  }
  if (timeControl.kind === 'fischer' && timeControl.max < timeControl.initial) {
    return 'The "max" of a Fischer clock must be at least its "initial" time.';
  }
  return null;
}
