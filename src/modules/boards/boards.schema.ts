import { exampleOf, Schema, text } from '../../platform/schema/schema';
import { GAME } from '../games';
import { EVENT } from '../moves';
import { boardText } from './board-text';
import { transcript } from './transcript';

const game = exampleOf(GAME);

export const BOARD_TEXT = {
  'text/plain': text(boardText(game, [], 'en', 'wide')).describe('For a font of fixed width.'),
};
export const BOARD_PICTURE = {
  'image/svg+xml': text('<svg xmlns="http://www.w3.org/2000/svg">…</svg>').describe(
    'It needs no script, style sheet or font from elsewhere.',
  ),
};
export const BOARD_PNG = {
  'image/png': new Schema(
    { type: 'string', format: 'binary', contentMediaType: 'image/png' },
    undefined,
  ),
};
export const TRANSCRIPT = {
  'text/plain': text(transcript(game, [exampleOf(EVENT)], 'en')).describe(
    'The players, the moves and the result.',
  ),
};
