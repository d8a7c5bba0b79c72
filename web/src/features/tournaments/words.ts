import { defineWords, plural } from '../../lib/i18n';

/** The words that the tournaments' pages share. */
export const useTournamentWords = defineWords({
  en: {
    formats: { 'round-robin': 'Round robin', swiss: 'Swiss', knockout: 'Knockout' },
    formatHints: {
      'round-robin': 'Everyone plays everyone, and all the games start at once.',
      swiss:
        'In each round you meet somebody new, with a score near your own. Nobody is knocked out.',
      knockout:
        'The winner goes on. A tie brings up to three more games, and then the higher seed goes on.',
    },
    statuses: {
      open: 'Open to join',
      running: 'Under way',
      finished: 'Finished',
      cancelled: 'Cancelled',
    },
    private: 'private',
    entered: 'You are in',
    players: (count: number) => plural(count, 'player', 'players'),
    seats: (taken: number, most: number) => `players: ${taken} of ${most}`,
    place: (rank: number, of: number) => `Place ${rank} of ${of}`,
    round: (round: number) => `Round ${round}`,
    roundOf: (round: number, of: number) => `Round ${round} of ${of}`,
    starts: (time: string) => `starts ${time}`,
    game: (number: number) => `Game ${number}`,
    bye: 'Bye: no game this round',
    inPlay: 'in play',
  },
  ru: {
    formats: { 'round-robin': 'Круговой', swiss: 'Швейцарский', knockout: 'На выбывание' },
    formatHints: {
      'round-robin': 'Каждый играет с каждым, и все партии начинаются сразу.',
      swiss: 'В каждом туре — новый соперник с близким числом очков. Никто не выбывает.',
      knockout:
        'Победитель идёт дальше. При равном счёте играют ещё до трёх партий, а затем проходит тот, кто выше посеян.',
    },
    statuses: {
      open: 'Идёт запись',
      running: 'Идёт игра',
      finished: 'Окончен',
      cancelled: 'Отменён',
    },
    private: 'закрытый',
    entered: 'Вы участвуете',
    players: (count) => plural(count, 'участник', 'участника', 'участников'),
    seats: (taken, most) => `участников: ${taken} из ${most}`,
    place: (rank, of) => `${rank}-е место из ${of}`,
    round: (round) => `Тур ${round}`,
    roundOf: (round, of) => `Тур ${round} из ${of}`,
    starts: (time) => `начало ${time}`,
    game: (number) => `Партия ${number}`,
    bye: 'Без соперника в этом туре',
    inPlay: 'идёт игра',
  },
});
