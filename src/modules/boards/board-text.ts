import type { EventView } from '../../engine/view';
import { type Layout, NARROW_WIDTH, wrapped } from '../../rulesets/kit/drawing/columns';
import type { Language, Phrase } from '../../rulesets/kit/drawing/words';
import { rendererFor } from '../../rulesets/server';
import type { GameReply } from '../games';
import { lastMoveOf } from './narration';
import { houseRuleLines, namesOf, statusOf, titleOf } from './words';

const LAST_MOVE: Phrase = { en: 'Last move', ru: 'Последний ход' };

export const paragraphs = (parts: readonly string[]): string =>
  `${parts.filter(Boolean).join('\n\n')}\n`;

/** Empty until the game has started. */
export function positionText(game: GameReply, language: Language, layout: Layout = 'wide'): string {
  const { state } = game;
  if (!state) return '';
  return rendererFor(game.ruleset)
    .text({ state, names: namesOf(game, language), language }, layout)
    .join('\n');
}

export function boardText(
  game: GameReply,
  log: readonly EventView[],
  language: Language,
  layout: Layout,
): string {
  const move = lastMoveOf(game, log, language);
  const text = paragraphs([
    [titleOf(game, language), ...houseRuleLines(game, language)].join('\n'),
    positionText(game, language, layout),
    move ? `${LAST_MOVE[language]}:${layout === 'wide' ? ' ' : '\n'}${move}` : '',
    statusOf(game, language),
  ]);
  if (layout === 'wide') return text;
  return text
    .split('\n')
    .flatMap((line) => wrapped(line, NARROW_WIDTH))
    .join('\n');
}
