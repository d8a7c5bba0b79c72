import type { EventView } from '../../engine/view';
import {
  BOLD,
  FADED,
  fitted,
  FLUSH_RIGHT,
  FONTS,
  label,
} from '../../rulesets/kit/drawing/lettering';
import type { Figure } from '../../rulesets/kit/drawing/renderer';
import {
  element,
  INK,
  MARGIN,
  PAGE_WIDTH,
  PAPER,
  path,
  pen,
  placed,
} from '../../rulesets/kit/drawing/svg';
import type { Language } from '../../rulesets/kit/drawing/words';
import { rendererFor } from '../../rulesets/server';
import type { GameReply } from '../games';
import { lastMoveOf, ownEvent } from './narration';
import { houseRuleLines, namesOf, rulesetName, statusOf, titleOf } from './words';

const HEADING_HEIGHT = 66;
const LINE_HEIGHT = 28;
const LINE_WIDTH = PAGE_WIDTH - 2 * MARGIN;
const RULE = pen('#ddd5c4', 1);

/** The game as an SVG document that needs no script, style sheet or other file. */
export function boardPicture(
  game: GameReply,
  log: readonly EventView[],
  language: Language,
): string {
  const figure = figureOf(game, log, language);
  const title = titleOf(game, language);
  const move = lastMoveOf(game, log, language);
  const status = statusOf(game, language);
  const caption = [...houseRuleLines(game, language), move ?? '', status].filter(Boolean);
  const captionTop = HEADING_HEIGHT + figure.height;
  const height = captionTop + caption.length * LINE_HEIGHT + 26;

  const picture = element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      viewBox: `0 0 ${PAGE_WIDTH} ${height}`,
      width: PAGE_WIDTH,
      height,
      role: 'img',
      lang: language,
      fill: INK,
      'font-family': FONTS,
      'stroke-linecap': 'round',
      'stroke-linejoin': 'round',
    },
    element('title', {}, title),
    element('desc', {}, [figure.description, ...caption].filter(Boolean).join('\n')),
    element('rect', { width: PAGE_WIDTH, height, rx: 14, fill: PAPER }),
    label([MARGIN, 44], rulesetName(game, language), 24, BOLD),
    label([PAGE_WIDTH - MARGIN, 44], log[log.length - 1].at.slice(0, 10), 14, {
      ...FADED,
      ...FLUSH_RIGHT,
    }),
    placed([0, HEADING_HEIGHT], ...figure.shapes),
    path(
      `M${MARGIN} ${HEADING_HEIGHT - 6}h${LINE_WIDTH}M${MARGIN} ${captionTop}h${LINE_WIDTH}`,
      RULE,
    ),
    ...caption.map((line, index) =>
      fitted(
        [MARGIN, captionTop + 4 + (index + 1) * LINE_HEIGHT],
        line,
        18,
        LINE_WIDTH,
        line === status ? BOLD : {},
      ),
    ),
  );
  return `${picture.xml}\n`;
}

/** A game that never started has no position, only the player who waits. */
function figureOf(game: GameReply, log: readonly EventView[], language: Language): Figure {
  const { state } = game;
  const names = namesOf(game, language);
  const own = log.flatMap((event) => ownEvent(game, event) ?? []);
  if (state) return rendererFor(game.ruleset).picture({ state, names, language }, own);
  return { height: 44, shapes: [fitted([MARGIN, 26], names[0], 20, LINE_WIDTH)], description: '' };
}
