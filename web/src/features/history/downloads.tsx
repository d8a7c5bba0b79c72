import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { api, unwrap } from '../../api/client';
import { defineWords, useLanguage } from '../../lib/i18n';
import { saveFile } from '../../lib/save-file';
import { ProblemNote } from '../../ui/problem-note';
import { useTerms } from '../../ui/terms';
import { useAction } from '../../ui/use-action';
import type { Search } from './filters';

const FORMATS = ['csv', 'ndjson'] as const;

export function Downloads({ search }: { readonly search: Search }): JSX.Element {
  const words = useWords();
  const terms = useTerms();
  const language = useLanguage();
  const { run, busy, error } = useAction();
  const asked = useRef(search);

  // A plain link would carry no token, and so leave out the player's private games.
  async function download(format: (typeof FORMATS)[number]): Promise<void> {
    asked.current = search;
    const delimiter = format === 'csv' && language === 'ru' ? 'semicolon' : undefined;
    const reply = api.GET('/v1/games/export', {
      params: { query: { ...search, format, delimiter } },
      parseAs: 'blob',
    });
    saveFile(await unwrap(reply), `flotilla-games.${format}`);
  }

  return (
    <div class="row">
      <span class="small muted">{words.download}</span>
      {FORMATS.map((format) => (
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
      {asked.current === search && (
        <ProblemNote error={error} codes={{ 'not-found': terms.noSuchPlayer }} />
      )}
    </div>
  );
}

const useWords = defineWords({
  en: {
    download: 'Download the list',
    csv: 'A row for each game, for a spreadsheet',
    ndjson: 'Each game with all its moves',
  },
  ru: {
    download: 'Скачать список',
    csv: 'По строке на партию, для таблиц',
    ndjson: 'Каждая партия со всеми ходами',
  },
});
