// What `flotilla/review` exports. Everything here is promised to keep working, so add with care.

import { readRules } from '../../engine/replay/header';
import { readLine } from '../../engine/replay/load';
import { houseRulesOf } from '../../engine/rules';
import { verifyGame } from '../verify/verify-game';
import { analyse, type FinishedGame, type Review } from './review';

export type { Review, ReviewedMove, ReviewedPlayer, Verdict } from './review';

/**
 * Reviews a line of an NDJSON export, as text or parsed, exactly as the server would. It throws unless
 * the game is finished and passes `flotilla verify`.
 *
 * @example
 * const blunders = reviewGame(line).moves.filter((move) => move.verdict === 'blunder');
 */
export function reviewGame(line: string | object): Review {
  const { game, events } = readLine(line);
  const verdict = verifyGame({ game, events });
  if ('detail' in verdict)
    throw new Error(`The game cannot be reviewed. At seq ${verdict.seq}: ${verdict.detail}`);
  if (verdict.kind === 'skipped') throw new Error('Only a finished game can be reviewed.');
  const rules = readRules(game);
  const terms = {
    ruleset: rules.settings.ruleset,
    rulesVersion: rules.rulesVersion,
    houseRules: houseRulesOf(rules),
  };
  return analyse({ game: terms, events: events as FinishedGame['events'] }).review;
}
