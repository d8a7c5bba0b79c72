import type { JSX } from 'preact';
import { api, type Schemas, unwrap } from '../../api/client';
import { useSession } from '../../api/session';
import { defineWords, formatDuration, useLanguage } from '../../lib/i18n';
import { Loaded } from '../../ui/loaded';
import type { RulesetId } from '../../ui/terms';
import { useLoad } from '../../ui/use-load';
import { DiceChart, HeatMap } from './habits';

type Stats = Schemas['Stats'];

interface Props {
  readonly name: string;
  readonly ruleset: RulesetId;
}

export function Statistics({ name, ruleset }: Props): JSX.Element {
  const words = useWords();
  const reader = useSession().player?.name;
  const loaded = useLoad(() => {
    const load = (opponent?: string): Promise<Stats> =>
      unwrap(
        api.GET('/v1/players/{name}/stats', {
          params: { path: { name }, query: { ruleset, opponent } },
        }),
      );
    return Promise.all([load(), reader && reader !== name ? load(reader) : null]);
  }, [name, ruleset]);

  return (
    <Loaded from={loaded}>
      {([stats, versus]) =>
        stats.games === 0 ? (
          <p class="placeholder">{words.none}</p>
        ) : (
          <>
            <section class="card stack">
              <h2>{words.title}</h2>
              <Figures stats={stats} />
              {versus && versus.games > 0 && <p class="muted">{words.versus(versus)}</p>}
            </section>
            {stats.battleship && <HeatMap shots={stats.battleship.heatMap} />}
            {stats.ladya && <DiceChart faces={stats.ladya.faces} />}
          </>
        )
      }
    </Loaded>
  );
}

function Figures({ stats }: { readonly stats: Stats }): JSX.Element {
  const words = useWords();
  const language = useLanguage();
  const { battleship, ladya, meanPlies, meanDuration } = stats;
  const figures: [label: string, value: string | number | undefined][] = [
    [words.wins, stats.wins],
    [words.draws, stats.draws],
    [words.losses, stats.losses],
    [words.streak, stats.streaks.longestWins],
    [words.plies, meanPlies?.toFixed(0)],
    [words.duration, meanDuration ? formatDuration(meanDuration, language) : undefined],
    [words.shots, battleship?.shots],
    [words.accuracy, battleship?.accuracy?.toLocaleString(language, { style: 'percent' })],
    [words.sunk, battleship?.shipsSunk],
    [words.captures, ladya?.captures],
    [words.sailorsLost, ladya?.sailorsLost],
  ];
  return (
    <>
      <div class="outcomes" aria-hidden="true">
        {(['wins', 'draws', 'losses'] as const).map((outcome) => (
          <span key={outcome} class={outcome} style={{ flexGrow: String(stats[outcome]) }} />
        ))}
      </div>
      <dl class="figures">
        {figures.map(
          ([label, value]) =>
            value !== undefined && (
              <div key={label}>
                <dt class="small muted">{label}</dt>
                <dd>{value.toLocaleString(language)}</dd>
              </div>
            ),
        )}
      </dl>
    </>
  );
}

const useWords = defineWords({
  en: {
    title: 'Results',
    none: 'Statistics appear after the first finished game.',
    versus: ({ wins, draws, losses }: Stats) =>
      `Against you: won ${wins}, drawn ${draws}, lost ${losses}.`,
    wins: 'Won',
    draws: 'Drawn',
    losses: 'Lost',
    streak: 'Best streak',
    plies: 'Moves a game',
    duration: 'Time a game',
    shots: 'Shots',
    accuracy: 'Accuracy',
    sunk: 'Ships sunk',
    captures: 'Sailors captured',
    sailorsLost: 'Sailors lost',
  },
  ru: {
    title: 'Результаты',
    none: 'Статистика появится после первой сыгранной партии.',
    versus: ({ wins, draws, losses }) =>
      `Против вас: побед — ${wins}, ничьих — ${draws}, поражений — ${losses}.`,
    wins: 'Побед',
    draws: 'Ничьих',
    losses: 'Поражений',
    streak: 'Лучшая серия',
    plies: 'Ходов в партии',
    duration: 'Время партии',
    shots: 'Выстрелов',
    accuracy: 'Меткость',
    sunk: 'Потоплено',
    captures: 'Взято матросов',
    sailorsLost: 'Потеряно',
  },
});
