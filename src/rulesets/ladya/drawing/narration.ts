import type { Surroundings, Voice } from '../../kit/drawing/renderer';
import type { Language, Phrase } from '../../kit/drawing/words';
import { SEATS } from '../../kit/rules/seat';
import { CAPTURING, WAKES } from '../rules/notation';
import type { LadyaEventView, SailedStep } from '../rules/types';

const OPENING: Phrase = { en: 'Opening throw', ru: 'Розыгрыш первого хода' };
const AGAIN: Phrase = { en: 'again', ru: 'переброс' };
const STARTS: Phrase = { en: 'starts', ru: 'начинает' };
const THROWS: Phrase = { en: 'throws', ru: 'выбрасывает' };
const PASS: Phrase = { en: 'pass', ru: 'пропуск хода' };

/** A throw shares the line of the sail or pass that follows it at once. */
export function narrateLadya(
  event: LadyaEventView,
  { names, language }: Voice,
  { before, after }: Surroundings<LadyaEventView>,
): string | null {
  switch (event.type) {
    case 'opening-thrown': {
      const faces = SEATS.map((seat) => `${names[seat]} ${event.dice[seat]}`).join(', ');
      const aces = SEATS.filter((seat) => event.dice[seat] === 'A');
      const verdict = aces.length === 1 ? `${names[aces[0]]} ${STARTS[language]}` : AGAIN[language];
      return `${OPENING[language]}: ${faces} — ${verdict}.`;
    }
    case 'dice-thrown':
      if (after?.type === 'sailed' || after?.type === 'passed') return null;
      return `${names[event.seat]} ${THROWS[language]} ${event.dice.join('+')}.`;
    case 'passed': {
      const thrown = before?.type === 'dice-thrown' ? `${before.dice.join('+')} — ` : '';
      return `${names[event.seat]}: ${thrown}${PASS[language]}`;
    }
    case 'sailed': {
      const steps = event.steps.map((step) => told(step, language)).join(', ');
      return `${event.ply}. ${names[event.seat]}: ${event.dice.join('+')} — ${steps}`;
    }
  }
}

const told = ({ from, to, woke, captured }: SailedStep, language: Language): string =>
  [woke && WAKES[language], `${from}→${to}`, captured && CAPTURING[language]]
    .filter(Boolean)
    .join(' ');
