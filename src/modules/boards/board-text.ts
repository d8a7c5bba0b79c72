import type { Language } from '../../rulesets/kit/drawing/words';
import { rendererFor } from '../../rulesets/server';
import type { GameReply } from '../games';
import { houseRuleLines, namesOf, statusOf, titleOf } from './words';

export const paragraphs = (parts: readonly string[]): string =>
  `${parts.filter(Boolean).join('\n\n')}\n`;

/** Empty until the game has started. */
export function positionText(game: GameReply, language: Language): string {
  const { state } = game;
  if (!state) return '';
  return rendererFor(game.ruleset)
    .text({ state, names: namesOf(game, language), language })
    .join('\n');
}

export const boardText = (game: GameReply, language: Language): string =>
  paragraphs([
    [titleOf(game, language), ...houseRuleLines(game, language)].join('\n'),
    positionText(game, language),
    statusOf(game, language),
  ]);
