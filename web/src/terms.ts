import type { Schemas } from './api/client';
import { defineWords, formatDuration } from './i18n';

export type Ruleset = Schemas['Game']['ruleset'];
export type Reason = NonNullable<Schemas['Game']['result']>['reason'];

export const RULESETS: readonly Ruleset[] = ['battleship', 'ladya'];

export const isRuleset = (id: string | null): id is Ruleset => RULESETS.some((one) => one === id);

const nameKey = (name: string): string => name.normalize('NFKC').trim().toLowerCase();

export const isSameName = (one: string | null, other: string | null): boolean =>
  one !== null && other !== null && nameKey(one) === nameKey(other);

interface Terms {
  rulesets: Record<Ruleset, string>;
  pitches: Record<Ruleset, string>;
  reasons: Record<Reason, string>;
  deletedPlayer: string;
  timeControl: (control: Schemas['TimeControl']) => string;
}

/** The words that many pages share. */
export const useTerms = defineWords<Terms>({
  en: {
    rulesets: { battleship: 'Battleship', ladya: 'Ladya' },
    pitches: {
      battleship: 'Hide ten ships and hunt down the other fleet. A hit earns another shot.',
      ladya: 'Two crews chase each other round a boat. Throw the dice, wake sailors, capture.',
    },
    reasons: {
      'fleet-sunk': 'fleet sunk',
      'crew-captured': 'crew captured',
      agreement: 'by agreement',
      resignation: 'by resignation',
      timeout: 'on time',
    },
    deletedPlayer: 'deleted player',
    timeControl: (control) => describeClock(control, 'en', 'a move', 'no clock'),
  },
  ru: {
    rulesets: { battleship: 'Морской бой', ladya: 'Ладья' },
    pitches: {
      battleship: 'Спрячьте десять кораблей и найдите чужой флот. Попали — стреляйте ещё.',
      ladya:
        'Две команды гонятся друг за другом по ладье. Бросайте кости, будите своих, берите чужих.',
    },
    reasons: {
      'fleet-sunk': 'флот потоплен',
      'crew-captured': 'команда захвачена',
      agreement: 'по соглашению',
      resignation: 'сдача',
      timeout: 'по времени',
    },
    deletedPlayer: 'удалённый игрок',
    timeControl: (control) => describeClock(control, 'ru', 'на ход', 'без часов'),
  },
});

function describeClock(
  control: Schemas['TimeControl'],
  language: 'en' | 'ru',
  perMove: string,
  noClock: string,
): string {
  switch (control.kind) {
    case 'per-move':
      return `${formatDuration(control.limit, language)} ${perMove}`;
    case 'fischer':
      return [control.initial, control.increment]
        .map((time) => formatDuration(time, language))
        .join(' + ');
    default:
      return noClock;
  }
}
