import { type Reason, SHARED_REASONS, type Visibility } from '../../engine/events';
import { type Game, isOpen, type Status } from '../../engine/game';
import { RULESET_IDS, type RulesetId, rulesetOf } from '../../rulesets/rules';

export const OUTCOMES = ['win', 'loss', 'draw'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/**
 * Every game is filed on the one shelf that has all of its searchable traits. There are few
 * shelves, and each is a range of an index, so a search reads only the head of each shelf that
 * matches, however rare the combination and however many games there are.
 */
export interface Shelf {
  readonly ruleset: RulesetId;
  readonly status: Status;
  readonly open: boolean;
  readonly reason: Reason | null;
  readonly visibility: Visibility;
  readonly rated: boolean;
  /** Set only in a player's own entry for a finished game. */
  readonly outcome: Outcome | null;
}

/** A shelf's stored name, such as `<ruleset>/timeout/rated/win`. */
export function shelfName(shelf: Shelf): string {
  const stage = shelf.reason ?? (shelf.open ? 'open' : shelf.status);
  const name = `${shelf.ruleset}/${stage}/${shelf.rated ? 'rated' : shelf.visibility}`;
  return shelf.outcome ? `${name}/${shelf.outcome}` : name;
}

export const shelfOf = (game: Game): Shelf => ({
  ruleset: game.settings.ruleset,
  status: game.status,
  open: isOpen(game),
  reason: game.result?.reason ?? null,
  visibility: game.settings.visibility,
  rated: game.settings.rated,
  outcome: null,
});

export function outcomeFor({ result }: Game, seat: number): Outcome | null {
  if (result === null) return null;
  if (result.winner === null) return 'draw';
  return result.winner === seat ? 'win' : 'loss';
}

const AUDIENCES = [
  { visibility: 'public', rated: true },
  { visibility: 'public', rated: false },
  { visibility: 'private', rated: false },
] as const;

const stagesOf = (ruleset: RulesetId): Pick<Shelf, 'status' | 'open' | 'reason'>[] => [
  { status: 'waiting', open: true, reason: null },
  { status: 'waiting', open: false, reason: null },
  { status: 'active', open: false, reason: null },
  { status: 'aborted', open: false, reason: null },
  ...[...rulesetOf(ruleset).reasons, ...SHARED_REASONS].map((reason) => ({
    status: 'finished' as const,
    open: false,
    reason,
  })),
];

export const GAME_SHELVES: readonly Shelf[] = RULESET_IDS.flatMap((ruleset) =>
  stagesOf(ruleset).flatMap((stage) =>
    AUDIENCES.map((audience) => ({ ruleset, ...stage, ...audience, outcome: null })),
  ),
);

export const SEAT_SHELVES: readonly Shelf[] = GAME_SHELVES.flatMap((shelf): Shelf[] => {
  if (shelf.reason === null) return [shelf];
  // A ruleset's `Victory` always has a winner, so only an agreement is a draw.
  const outcomes: Outcome[] = shelf.reason === 'agreement' ? ['draw'] : ['win', 'loss'];
  return outcomes.map((outcome) => ({ ...shelf, outcome }));
});

export const shelvesWithStatus = (...statuses: Status[]): string[] =>
  SEAT_SHELVES.filter((shelf) => statuses.includes(shelf.status)).map(shelfName);
