import { text } from '../openapi/schema';

export const BOARD_TEXT = { 'text/plain': text('').about('For a font of fixed width.') };
export const BOARD_PICTURE = {
  'image/svg+xml': text('<svg xmlns="http://www.w3.org/2000/svg">…</svg>').about(
    'It needs no script, style sheet or font from elsewhere.',
  ),
};
export const TRANSCRIPT = {
  'text/plain': text('').about('The players, the moves and the result.'),
};
