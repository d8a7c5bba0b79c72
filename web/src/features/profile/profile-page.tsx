import type { JSX } from 'preact';
import { api, type Schemas, unwrap } from '../../api/client';
import { useSession } from '../../api/session';
import { defineWords, formatDate, useLanguage } from '../../lib/i18n';
import { navigate, playerHref, useRoute, withQuery } from '../../lib/router';
import { askedRuleset, RULESET_IDS, useRulesetWords } from '../../rulesets/registry';
import { Choice } from '../../ui/form';
import { Loaded } from '../../ui/loaded';
import { useTerms } from '../../ui/terms';
import { useLoad } from '../../ui/use-load';
import { GameList } from '../game-list';
import './profile.css';
import { RatingChart } from './rating-chart';
import { Statistics } from './statistics';

export function ProfilePage({ name }: { readonly name: string }): JSX.Element {
  const terms = useTerms();
  const found = useLoad(
    () => unwrap(api.GET('/v1/players/{name}', { params: { path: { name } } })),
    [name],
  );
  return (
    <Loaded from={found} codes={{ 'not-found': terms.noSuchPlayer }}>
      {(player) => <Profile player={player} name={player.name ?? name} />}
    </Loaded>
  );
}

interface Props {
  readonly player: Schemas['Player'];
  readonly name: string;
}

function Profile({ player, name }: Props): JSX.Element {
  const words = useWords();
  const rulesetNames = useRulesetWords('name');
  const language = useLanguage();
  const reader = useSession().player;
  const ruleset = askedRuleset(useRoute().query);
  const games = useLoad(
    () =>
      unwrap(
        api.GET('/v1/games', {
          params: { query: { player: name, ruleset, status: ['active', 'finished'], limit: 6 } },
        }),
      ),
    [name, ruleset],
  );

  return (
    <div class="stack roomy">
      <div class="row spread">
        <div class="profile-name">
          <h1>{name}</h1>
          <p class="muted">
            {player.bot ? words.bot : words.since(formatDate(player.createdAt, language))}
          </p>
        </div>
        {reader?.id !== player.id && (
          <a class="button primary" href={withQuery('#/new', { opponent: name, ruleset })}>
            {words.challenge}
          </a>
        )}
      </div>
      <Choice
        look="tabs"
        label={words.game}
        value={ruleset}
        options={RULESET_IDS.map((id) => [id, rulesetNames[id]])}
        onChange={(id) => navigate(withQuery(playerHref(name), { ruleset: id }), { replace: true })}
      />
      <div class="halves">
        <div class="stack roomy">
          <Statistics name={name} ruleset={ruleset} />
        </div>
        <div class="stack roomy">
          {!player.bot && <RatingChart name={name} ruleset={ruleset} />}
          <section class="stack">
            <div class="row spread">
              <h2>{words.latest}</h2>
              <a href={withQuery('#/history', { player: name, ruleset })}>{words.all}</a>
            </div>
            <Loaded from={games}>
              {({ items }) =>
                items.length > 0 ? (
                  <GameList games={items} side={name} />
                ) : (
                  <p class="placeholder">{words.noGames}</p>
                )
              }
            </Loaded>
          </section>
        </div>
      </div>
    </div>
  );
}

const useWords = defineWords({
  en: {
    bot: 'A built-in opponent',
    since: (date: string) => `Aboard since ${date}`,
    challenge: 'Challenge',
    game: 'Game',
    latest: 'Latest games',
    all: 'All games',
    noGames: 'No games yet.',
  },
  ru: {
    bot: 'Встроенный соперник',
    since: (date) => `На борту с ${date}`,
    challenge: 'Бросить вызов',
    game: 'Игра',
    latest: 'Последние партии',
    all: 'Все партии',
    noGames: 'Партий пока нет.',
  },
});
