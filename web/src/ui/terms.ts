import type { Schemas } from '../api/client';
import { defineWords, formatDuration, type Language } from '../lib/i18n';

export type RulesetId = Schemas['Game']['ruleset'];
type Reason = NonNullable<Schemas['Game']['result']>['reason'];

const RULESET_NAMES: Record<RulesetId, string> = { battleship: 'Battleship', ladya: 'Ladya' };

const REASON_NAMES: Record<Reason, string> = {
  'fleet-sunk': 'fleet sunk',
  'crew-captured': 'crew captured',
  agreement: 'by agreement',
  resignation: 'by resignation',
  timeout: 'time ran out',
};

export const RULESET_IDS = Object.keys(RULESET_NAMES) as readonly RulesetId[];
export const REASONS = Object.keys(REASON_NAMES) as readonly Reason[];

/** The ruleset that a page's address names, or else the first. */
export const askedRuleset = (query: URLSearchParams): RulesetId =>
  RULESET_IDS.find((id) => id === query.get('ruleset')) ?? RULESET_IDS[0];

/** As the server compares names. The round trip folds ß and final ς too. */
const nameKey = (name: string): string =>
  name.normalize('NFKC').trim().toLowerCase().toUpperCase().toLowerCase().normalize('NFKC');

export const isSameName = (one: string | null, other: string | null): boolean =>
  one !== null && other !== null && nameKey(one) === nameKey(other);

interface Terms {
  rulesets: Record<RulesetId, string>;
  pitches: Record<RulesetId, string>;
  reasons: Record<Reason, string>;
  deletedPlayer: string;
  noSuchPlayer: string;
  rated: string;
  private: string;
  yourTurn: string;
  onVacation: string;
  draw: string;
  timeControl: (control: Schemas['TimeControl']) => string;
}

/** The words that many pages share. */
export const useTerms = defineWords<Terms>({
  en: {
    rulesets: RULESET_NAMES,
    pitches: {
      battleship: 'Hide ten ships and hunt down the other fleet. A hit earns another shot.',
      ladya: 'Two crews chase each other round a boat. Throw the dice, wake sailors, capture.',
    },
    reasons: REASON_NAMES,
    deletedPlayer: 'deleted player',
    noSuchPlayer: 'There is no player with that name.',
    rated: 'rated',
    private: 'private',
    yourTurn: 'Your turn',
    onVacation: 'on vacation',
    draw: 'Draw',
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
      'crew-captured': 'команда взята',
      agreement: 'по соглашению',
      resignation: 'партия сдана',
      timeout: 'время вышло',
    },
    deletedPlayer: 'удалённый игрок',
    noSuchPlayer: 'Игрока с таким именем нет.',
    rated: 'на рейтинг',
    private: 'закрытая',
    yourTurn: 'Ваш ход',
    onVacation: 'в отпуске',
    draw: 'Ничья',
    timeControl: (control) => describeClock(control, 'ru', 'на ход', 'без часов'),
  },
});

function describeClock(
  control: Schemas['TimeControl'],
  language: Language,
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
