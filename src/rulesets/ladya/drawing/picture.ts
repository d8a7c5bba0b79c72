import { BOLD, FADED, fitted, label, legend } from '../../kit/drawing/lettering';
import type { Figure, Scene } from '../../kit/drawing/renderer';
import { MARGIN, type Markup, PAGE_WIDTH, placed, transformed } from '../../kit/drawing/svg';
import {
  counted,
  type Language,
  LAST_MOVE,
  type Phrase,
  type Plural,
} from '../../kit/drawing/words';
import { type Seat, SEATS } from '../../kit/rules/seat';
import type { LadyaEventView, LadyaView, SailedStep, SailorView } from '../rules/types';
import { boat, centreOf, CHEVRON } from './boat';
import { ARRIVAL, CAPTURE, DEPARTURE, dice, leap, sailor } from './shapes';
import { DICE, NO_CREW } from './words';

const KEEL = 204;
/** Each crew's name stands beside its own side of the boat. */
const BENCHES = [30, 346];
const NAME_WIDTH = 550;
const LEGEND_LINE = 396;

const SAILORS: Plural = {
  en: { one: 'sailor', other: 'sailors' },
  ru: { one: 'матрос', few: 'матроса', other: 'матросов' },
};
const SLEEPERS: Plural = { en: { other: 'asleep' }, ru: { one: 'спит', other: 'спят' } };
const AWAKE: Phrase = { en: 'awake', ru: 'не спит' };
const ASLEEP: Phrase = { en: 'asleep', ru: 'спит' };
const ROUTE: Phrase = { en: 'route', ru: 'путь' };
const CAPTURED: Phrase = { en: 'capture', ru: 'взятие' };

export function ladyaPicture(
  { state, names, language }: Scene<LadyaView>,
  log: readonly LadyaEventView[],
): Figure {
  const sail = log.findLast((event) => event.type === 'sailed');
  const crews = SEATS.map((seat) => state.sailors.filter((each) => each.seat === seat));
  const benches = SEATS.map((seat) =>
    placed(
      [0, BENCHES[seat]],
      placed([MARGIN + 17, 0], sailor(seat, true)),
      fitted([MARGIN + 46, -2], names[seat], 20, NAME_WIDTH, BOLD),
      label([MARGIN + 46, 17], crewStatus(crews[seat], language), 13, FADED),
      ...lastThrow(seat, state, log),
    ),
  );
  const sentences = [
    ...SEATS.map((seat) => `${names[seat]}: ${rollCall(crews[seat], language)}.`),
    ...(state.dice ? [`${DICE[language]}: ${state.dice.join(' ')}.`] : []),
  ];
  return {
    height: LEGEND_LINE + 24,
    shapes: [
      ...benches,
      placed([0, KEEL], ...boat(language), ...aboard(state.sailors, sail?.steps ?? [])),
      key(language),
    ],
    description: sentences.join(' '),
  };
}

function aboard(sailors: readonly SailorView[], steps: readonly SailedStep[]): Markup[] {
  return [
    ...steps.map(({ from }) => placed(centreOf(from), DEPARTURE)),
    ...steps.map(({ to, captured }) => placed(centreOf(to), captured ? CAPTURE : ARRIVAL)),
    ...sailors.map(({ hole, seat, awake }) => placed(centreOf(hole), sailor(seat, awake))),
    ...steps.map((step) => leap(centreOf(step.from), centreOf(step.to), archSide(step, steps))),
  ];
}

/** Along a side an arrow arches inboard. Elsewhere it arches away from the sail's other step. */
function archSide(step: SailedStep, steps: readonly SailedStep[]): 1 | -1 {
  const row = step.from[0];
  if (row === step.to[0] && row !== 'm') return row === 'a' ? 1 : -1;
  const others = steps.filter((other) => other !== step);
  const rowsUsed = others.flatMap(({ from, to }) => [from[0], to[0]]);
  if (rowsUsed.includes('a')) return -1;
  return rowsUsed.includes('b') || step === steps[0] ? 1 : -1;
}

function lastThrow(seat: Seat, state: LadyaView, log: readonly LadyaEventView[]): Markup[] {
  const throws = log.filter((event) => event.type === 'dice-thrown');
  const own = throws.findLast((event) => event.seat === seat);
  if (!own) return [];
  const played = state.dice === null || own !== throws.at(-1);
  return [placed([PAGE_WIDTH - MARGIN, 0], dice(own.dice, played))];
}

function crewStatus(crew: readonly SailorView[], language: Language): string {
  if (crew.length === 0) return NO_CREW[language];
  const size = counted(crew.length, SAILORS, language);
  const sleepers = crew.filter(({ awake }) => !awake).length;
  return sleepers > 0 ? `${size}, ${counted(sleepers, SLEEPERS, language)}` : size;
}

function rollCall(crew: readonly SailorView[], language: Language): string {
  const holes = crew.map(({ hole, awake }) => (awake ? hole : `${hole} (${ASLEEP[language]})`));
  return holes.join(', ') || NO_CREW[language];
}

function key(language: Language): Markup {
  const small = (shape: Markup, scale: number): Markup => transformed(`scale(${scale})`, shape);
  return legend(LEGEND_LINE, [
    [small(sailor(0, true), 0.7), AWAKE[language]],
    [small(sailor(0, false), 0.75), ASLEEP[language]],
    [CHEVRON, ROUTE[language]],
    [small(CAPTURE, 0.4), CAPTURED[language]],
    [small(ARRIVAL, 0.5), LAST_MOVE[language]],
  ]);
}
