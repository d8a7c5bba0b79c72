import type { Boards, Contest, Pairing } from './contest';
import { pairKnockout, verdictOf } from './knockout';
import { pairSwiss } from './swiss';

/** How many games a pairing of the current round is still to be given. */
export function gamesOwed(contest: Contest, pairing: Pairing): number {
  if (pairing.players.length === 1) return 0;
  if (contest.format === 'knockout' && verdictOf(contest, pairing) === 'decider') return 1;
  return Math.max(0, contest.gamesPerPairing - pairing.games.length);
}

export const isDecided = (contest: Contest, pairing: Pairing): boolean =>
  pairing.round < contest.round ||
  (pairing.games.every((game) => game.points !== null) && gamesOwed(contest, pairing) === 0);

/** The boards of the round after the current one, which must be decided. None means the end. */
export function nextRound(contest: Contest): Boards {
  if (contest.round >= contest.rounds) return [];
  switch (contest.format) {
    case 'round-robin': {
      const ids = contest.entrants.filter(({ withdrawn }) => !withdrawn).map(({ id }) => id);
      return ids.flatMap((id, place) => ids.slice(place + 1).map((other) => [id, other]));
    }
    case 'swiss':
      return pairSwiss(contest);
    case 'knockout':
      return pairKnockout(contest);
  }
}
