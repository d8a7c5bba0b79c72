import type { ComponentChildren, JSX } from 'preact';
import { defineWords } from '../lib/i18n';
import { useRoute, withQuery } from '../lib/router';

export const COMPETE_PAGES = ['tournaments', 'ladder', 'leaders'] as const;

/** The pages that share one entry of the masthead, under tabs that keep the chosen ruleset. */
export function Compete({ children }: { readonly children: ComponentChildren }): JSX.Element {
  const words = useWords();
  const { segments, query } = useRoute();
  return (
    <div class="stack roomy medium">
      <nav class="row page-tabs" aria-label={words.label}>
        {COMPETE_PAGES.map((page) => (
          <a
            key={page}
            class="button"
            href={withQuery(`#/${page}`, { ruleset: query.get('ruleset') })}
            aria-current={page === segments[0] ? 'page' : undefined}
          >
            {words[page]}
          </a>
        ))}
      </nav>
      {children}
    </div>
  );
}

const useWords = defineWords({
  en: { label: 'Competitions', tournaments: 'Tournaments', ladder: 'Ladder', leaders: 'Leaders' },
  ru: { label: 'Соревнования', tournaments: 'Турниры', ladder: 'Лестница', leaders: 'Рейтинг' },
});
