import type { Layout } from '../../kit/drawing/columns';
import type { Scene } from '../../kit/drawing/renderer';
import type { Language, Phrase } from '../../kit/drawing/words';
import { SEATS } from '../../kit/rules/seat';
import { ASLEEP, AWAKE, EMPTY, MIDDLE_HOLES, SIDE_HOLES } from '../rules/board';
import type { LadyaView } from '../rules/types';
import { BOW, DICE, STERN } from './words';

const LEGEND: Phrase = { en: 'A small letter is asleep.', ru: 'Строчная буква — спящий.' };

type MarkAt = (row: string, number: number) => string;

export function ladyaText({ state, names, language }: Scene<LadyaView>, layout: Layout): string[] {
  const pieces = new Map(
    state.sailors.map(({ hole, seat, awake }) => [hole, (awake ? AWAKE : ASLEEP)[seat]]),
  );
  const markAt: MarkAt = (row, number) => pieces.get(`${row}${number}`) ?? EMPTY;
  const crews = SEATS.map((seat) => `${AWAKE[seat]} ${names[seat]}`);
  return [
    ...(layout === 'narrow'
      ? [...upright(markAt, language), '', ...crews, LEGEND[language]]
      : [...lengthwise(markAt, language), '', `${crews.join('  ')}. ${LEGEND[language]}`]),
    ...(state.dice ? [`${DICE[language]}: ${state.dice.join(' ')}`] : []),
  ];
}

function lengthwise(markAt: MarkAt, language: Language): string[] {
  const cells = (count: number, cell: (hole: number) => string): string =>
    Array.from({ length: count }, (_, index) => cell(index + 1).padStart(3)).join('');
  const row = (letter: string, count: number): string =>
    `${letter}${cells(count, (hole) => markAt(letter, hole))}`;
  return [
    `       ${cells(MIDDLE_HOLES, String)}`,
    `      ${row('a', SIDE_HOLES)}`,
    `${STERN[language]} ${row('m', MIDDLE_HOLES)}  ${BOW[language]}`,
    `      ${row('b', SIDE_HOLES)}`,
  ];
}

/** The same boat, turned so that its bow points up. */
function upright(markAt: MarkAt, language: Language): string[] {
  const rank = (number: number): string => {
    const marks = [...'amb'].map((row) =>
      row === 'm' || number <= SIDE_HOLES ? markAt(row, number) : ' ',
    );
    return `${String(number).padStart(2)}  ${marks.join('  ')}`.trimEnd();
  };
  const letters = '    a  m  b';
  return [
    `      ${BOW[language]}`,
    letters,
    ...Array.from({ length: MIDDLE_HOLES }, (_, index) => rank(MIDDLE_HOLES - index)),
    letters,
    `     ${STERN[language]}`,
  ];
}
