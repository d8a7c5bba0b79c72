import type { JSX } from 'preact';
import { api, unwrap } from '../../api/client';
import { defineWords, useLanguage } from '../../lib/i18n';
import { useRoute } from '../../lib/router';
import { saveFile } from '../../lib/save-file';
import { useReasons } from '../../rulesets/registry';
import { Paged } from '../../ui/paged';
import { ProblemNote } from '../../ui/problem-note';
import { useTerms } from '../../ui/terms';
import { useAction } from '../../ui/use-action';
import { GameList } from '../game-list';
import { FilterForm } from './filter-form';
import { searchFor } from './filters';
import './history.css';

const PAGE_SIZE = 25;

export function HistoryPage(): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const language = useLanguage();
  const { path, query } = useRoute();
  const search = searchFor(query, useReasons());
  const { run, busy, error } = useAction();

  // A plain link would carry no token, and so leave out the player's private games.
  async function download(format: 'csv' | 'ndjson'): Promise<void> {
    const delimiter = format === 'csv' && language === 'ru' ? 'semicolon' : undefined;
    const reply = api.GET('/v1/games/export', {
      params: { query: { ...search, format, delimiter } },
      parseAs: 'blob',
    });
    saveFile(await unwrap(reply), `flotilla-games.${format}`);
  }

  return (
    <div class="stack roomy">
      <h1>{words.title}</h1>
      <div class="sidebar-first">
        <FilterForm query={query} />
        <div class="stack">
          <Paged
            key={path}
            empty={words.empty}
            codes={{ 'not-found': terms.noSuchPlayer }}
            load={(cursor) =>
              unwrap(
                api.GET('/v1/games', {
                  params: { query: { ...search, cursor, limit: PAGE_SIZE } },
                }),
              )
            }
          >
            {(games) => (
              <>
                <div class="row downloads">
                  <span class="small muted">{words.download}</span>
                  {(['csv', 'ndjson'] as const).map((format) => (
                    <button
                      key={format}
                      class="button"
                      title={words[format]}
                      aria-busy={busy}
                      onClick={() => run(() => download(format))}
                    >
                      {format.toUpperCase()}
                    </button>
                  ))}
                </div>
                <ProblemNote error={error} />
                <GameList games={games} side={search.player ?? null} />
              </>
            )}
          </Paged>
        </div>
      </div>
    </div>
  );
}

const useWords = defineWords({
  en: {
    title: 'History',
    empty: 'No game matches these filters.',
    download: 'Download them all',
    csv: 'A row for each game, for a spreadsheet',
    ndjson: 'Each game with all its moves',
  },
  ru: {
    title: 'История',
    empty: 'Под эти условия не подходит ни одна партия.',
    download: 'Скачать найденное',
    csv: 'По строке на партию, для таблиц',
    ndjson: 'Каждая партия со всеми ходами',
  },
});
