import type { Reason } from '../engine/events';
import { rulesOf } from '../engine/rulesets';
import type { Seat } from '../engine/seat';
import type { GameReply } from '../games/game-reply';

export const LANGUAGES = ['en', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

export type Phrase<T = string> = Readonly<Record<Language, T>>;

const DELETED: Phrase = { en: '(deleted)', ru: '(удалён)' };
const WAITING: Phrase = { en: 'Waiting for an opponent.', ru: 'Ожидание соперника.' };
const ABORTED: Phrase = { en: 'The game was aborted.', ru: 'Партия отменена.' };
const TO_MOVE: Phrase = { en: 'To move', ru: 'Ход' };
const WINNER: Phrase = { en: 'Winner', ru: 'Победа' };
const DRAW: Phrase = { en: 'Draw', ru: 'Ничья' };

const REASONS: Readonly<Record<Reason, Phrase>> = {
  'fleet-sunk': { en: 'fleet sunk', ru: 'флот потоплен' },
  'crew-captured': { en: 'crew captured', ru: 'вся команда взята' },
  agreement: { en: 'by agreement', ru: 'по соглашению' },
  resignation: { en: 'by resignation', ru: 'соперник сдался' },
  timeout: { en: 'on time', ru: 'по времени' },
};

export const nameAt = (game: GameReply, seat: Seat, language: Language): string =>
  game.players[seat].name ?? DELETED[language];

export function titleOf(game: GameReply, language: Language): string {
  const { name, russianName } = rulesOf(game.ruleset);
  const names = game.players.map(({ seat }) => nameAt(game, seat, language));
  return `${language === 'ru' ? russianName : name}: ${names.join(' – ')}`;
}

export function statusOf(game: GameReply, language: Language): string {
  if (game.status === 'waiting') return WAITING[language];
  if (game.status === 'aborted') return ABORTED[language];
  if (game.result === null) {
    const names = game.toMove.map((seat) => nameAt(game, seat, language));
    return names.length > 0 ? `${TO_MOVE[language]}: ${names.join(', ')}.` : '';
  }
  const { winner, reason } = game.result;
  const who =
    winner === null ? DRAW[language] : `${WINNER[language]}: ${nameAt(game, winner, language)}`;
  return `${who} (${REASONS[reason][language]}).`;
}
