import type { ComponentProps, JSX } from 'preact';
import { api, type Schemas, unwrap } from '../../api/client';
import { useFeed } from '../../api/feed';
import { clockToWatch, type Game, isMyTurn } from '../../api/game';
import { collect, LARGEST_PAGE } from '../../api/paging';
import { defineWords } from '../../lib/i18n';
import { withQuery } from '../../lib/router';
import { RulesetBanner } from '../../rulesets/art';
import { RULESET_IDS, useRulesetWords } from '../../rulesets/registry';
import { Loaded } from '../../ui/loaded';
import { useLoad } from '../../ui/use-load';
import { VacationNotice } from '../account';
import { GameList, SeatButtons } from '../game-list';
import './home.css';
import { OpenGames } from './open-games';

export function HomePage({ player }: { readonly player: Schemas['Player'] }): JSX.Element {
  const words = useWords();
  const name = player.name ?? undefined;
  const unfinished = useLoad(() => loadUnfinished(name), [name]);
  const finished = useLoad(() => loadLastFinished(name), [name]);
  useFeed((item) => {
    unfinished.reload();
    if (!item || item.type === 'game-finished') finished.reload();
  });

  return (
    <div class="stack roomy">
      <div class="row spread">
        <h1>{words.title}</h1>
        <a class="button primary" href="#/new">
          {words.newGame}
        </a>
      </div>
      <VacationNotice />
      <div class="halves uneven">
        <div class="stack roomy">
          <Loaded from={unfinished}>
            {(games) => (games.length > 0 ? <Shelves games={games} /> : <FirstGame />)}
          </Loaded>
        </div>
        <div class="stack roomy">
          <OpenGames />
          {finished.data && <Shelf title={words.finished} games={finished.data} />}
        </div>
      </div>
    </div>
  );
}

const loadUnfinished = (player: string | undefined): Promise<Game[]> =>
  collect((cursor) =>
    unwrap(
      api.GET('/v1/games', {
        params: {
          query: { player, status: ['waiting', 'active'], limit: LARGEST_PAGE, cursor },
        },
      }),
    ),
  );

async function loadLastFinished(player: string | undefined): Promise<Game[]> {
  const reply = api.GET('/v1/games', {
    params: { query: { player, status: ['finished'], sort: '-finishedAt', limit: 5 } },
  });
  return (await unwrap(reply)).items;
}

function deadlineOf(game: Game): number {
  const { deadline } = clockToWatch(game);
  return deadline ? Date.parse(deadline) : Number.MAX_SAFE_INTEGER;
}

function Shelves({ games }: { readonly games: readonly Game[] }): JSX.Element {
  const words = useWords();
  const waiting = games.filter(({ status }) => status === 'waiting');
  const active = games
    .filter(({ status }) => status === 'active')
    .sort((one, other) => deadlineOf(one) - deadlineOf(other));
  return (
    <>
      <Shelf title={words.due} games={active.filter(isMyTurn)} />
      <Shelf
        title={words.challenges}
        games={waiting.filter(({ you }) => you !== 0)}
        actions={(game) => <SeatButtons game={game} />}
      />
      <Shelf title={words.theirs} games={active.filter((game) => !isMyTurn(game))} />
      <Shelf title={words.offered} games={waiting.filter(({ you }) => you === 0)} />
    </>
  );
}

function Shelf({
  title,
  ...list
}: ComponentProps<typeof GameList> & { readonly title: string }): JSX.Element | null {
  if (list.games.length === 0) return null;
  return (
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      <GameList {...list} />
    </section>
  );
}

function FirstGame(): JSX.Element {
  const words = useWords();
  const rulesetNames = useRulesetWords('name');
  const blurbs = useRulesetWords('blurb');
  return (
    <section class="stack">
      <h2>{words.noGames}</h2>
      <div class="halves">
        {RULESET_IDS.map((ruleset) => (
          <a key={ruleset} class="card stack card-link" href={withQuery('#/new', { ruleset })}>
            <RulesetBanner ruleset={ruleset} />
            <h3>{rulesetNames[ruleset]}</h3>
            <p class="small muted">{blurbs[ruleset]}</p>
          </a>
        ))}
      </div>
    </section>
  );
}

const useWords = defineWords({
  en: {
    title: 'My games',
    newGame: 'New game',
    due: 'Waiting for you',
    challenges: 'Challenges to you',
    theirs: 'Waiting for the opponent',
    offered: 'Your invitations',
    finished: 'Just finished',
    noGames: 'No game under way. Pick one',
  },
  ru: {
    title: 'Мои партии',
    newGame: 'Новая партия',
    due: 'Ждут вашего хода',
    challenges: 'Вам бросили вызов',
    theirs: 'Ждут хода соперника',
    offered: 'Ваши приглашения',
    finished: 'Недавно сыграны',
    noGames: 'Партий пока нет. Выберите игру',
  },
});
