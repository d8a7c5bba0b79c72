// What `flotilla/review` exports. Everything here is promised to keep working, so add with care.

import { readRules } from '../../engine/replay/header';
import { houseRulesOf } from '../../engine/rules';
import { isObject } from '../../rulesets/kit/rules/published';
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
  const parsed: unknown = typeof line === 'string' ? JSON.parse(line.trim()) : line;
  const { game, events } = isObject(parsed) ? parsed : { game: null, events: null };
  if (!isObject(game) || !Array.isArray(events)) {
    throw new Error('This is not a line of an export: it lacks a "game" or its "events".');
  }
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
