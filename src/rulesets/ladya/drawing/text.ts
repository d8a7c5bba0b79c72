import type { Scene } from '../../kit/drawing/renderer';
import type { Phrase } from '../../kit/drawing/words';
import { SEATS } from '../../kit/rules/seat';
import { ASLEEP, AWAKE, EMPTY, MIDDLE_HOLES, SIDE_HOLES } from '../rules/board';
import type { LadyaView } from '../rules/types';
import { BOW, DICE, STERN } from './words';

const LEGEND: Phrase = { en: 'A small letter is asleep.', ru: 'Строчная буква — спящий.' };

export function ladyaText({ state, names, language }: Scene<LadyaView>): string[] {
  const pieces = new Map(
    state.sailors.map(({ hole, seat, awake }) => [hole, (awake ? AWAKE : ASLEEP)[seat]]),
  );
  const cells = (count: number, cell: (hole: number) => string): string =>
    Array.from({ length: count }, (_, index) => cell(index + 1).padStart(3)).join('');
  const row = (letter: string, count: number): string =>
    `${letter}${cells(count, (hole) => pieces.get(`${letter}${hole}`) ?? EMPTY)}`;

  return [
    `       ${cells(MIDDLE_HOLES, String)}`,
    `      ${row('a', SIDE_HOLES)}`,
    `${STERN[language]} ${row('m', MIDDLE_HOLES)}  ${BOW[language]}`,
    `      ${row('b', SIDE_HOLES)}`,
    '',
    `${SEATS.map((seat) => `${AWAKE[seat]} ${names[seat]}`).join('  ')}. ${LEGEND[language]}`,
    ...(state.dice ? [`${DICE[language]}: ${state.dice.join(' ')}`] : []),
  ];
}
