import type { Schemas } from '../../api/client';
import type { Narrator } from '../kit/ruleset';
import { useWords } from './words';

type SailedStep = Schemas['SailedEvent']['steps'][number];

/** A throw shares the line of the sail or pass that follows it. */
export function useNarrator(): Narrator {
  const words = useWords();
  const told = ({ from, to, woke, captured }: SailedStep): string =>
    [woke && words.wakes, `${from}→${to}`, captured && words.capturing].filter(Boolean).join(' ');

  return (event, names, before) => {
    switch (event.type) {
      case 'opening-thrown': {
        const faces = names.map((name, seat) => `${name} ${event.dice[seat]}`).join(', ');
        const aces = names.filter((_, seat) => event.dice[seat] === 'A');
        const verdict = aces.length === 1 ? words.starts(aces[0]) : words.again;
        return `${words.opening}: ${faces} — ${verdict}`;
      }
      case 'passed': {
        const thrown = before?.type === 'dice-thrown' ? `${before.dice.join('+')} — ` : '';
        return `${names[event.seat]}: ${thrown}${words.pass}`;
      }
      case 'sailed':
        return `${event.ply}. ${names[event.seat]}: ${event.dice.join('+')} — ${event.steps.map(told).join(', ')}`;
      default:
        return null;
    }
  };
}
