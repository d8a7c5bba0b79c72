import { bySeat } from '../engine/seat';
import type { GameReply } from '../games/game-reply';
import { artistFor } from './artists';
import { type Language, nameAt, statusOf, titleOf } from './words';

export function boardText(game: GameReply, language: Language): string {
  const { state } = game;
  const drawing = state
    ? artistFor(game.ruleset).text({
        state,
        names: bySeat((seat) => nameAt(game, seat, language)),
        language,
      })
    : [];
  const parts = [titleOf(game, language), drawing.join('\n'), statusOf(game, language)];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
