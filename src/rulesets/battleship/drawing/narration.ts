import type { Voice } from '../../kit/drawing/renderer';
import type { Language, Phrase } from '../../kit/drawing/words';
import { OUTCOMES, PLACES } from '../rules/notation';
import type { BattleshipEventView } from '../rules/types';
import { calledOut } from './words';

const WINS_TOSS: Phrase = {
  en: 'wins the toss and shoots first',
  ru: 'выигрывает жребий и начинает',
};

/** From one deck to four. */
const SHIPS: Phrase<readonly string[]> = {
  en: ['boat', 'destroyer', 'cruiser', 'battleship'],
  ru: ['катер', 'эсминец', 'крейсер', 'линкор'],
};

export function narrateBattleship(event: BattleshipEventView, { names, language }: Voice): string {
  const name = names[event.seat];
  switch (event.type) {
    case 'fleet-placed': {
      const placements = event.ships?.map((ship) => placement(ship, language)).join(', ');
      return `${name} ${PLACES[language]}${placements ? `: ${placements}` : ''}.`;
    }
    case 'coin-tossed':
      return `${name} ${WINS_TOSS[language]}.`;
    case 'shot-fired': {
      const call = `${calledOut(event.cell, language)} — ${OUTCOMES[event.outcome][language]}`;
      const ship = event.ship ? ` (${SHIPS[language][event.ship.length - 1]})` : '';
      return `${event.ply}. ${name}: ${call}${ship}`;
    }
  }
}

function placement(ship: readonly string[], language: Language): string {
  const ends = new Set([ship[0], ship[ship.length - 1]]);
  return [...ends].map((cell) => calledOut(cell, language)).join('…');
}
