import type { ComponentChildren, ComponentProps, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Page, PageLoader } from '../api/paging';
import { defineWords } from '../lib/i18n';
import { Loaded } from './loaded';
import { ProblemNote } from './problem-note';
import { useAction } from './use-action';
import { useLoad } from './use-load';

interface Props<T> {
  readonly load: PageLoader<T>;
  readonly empty: string;
  readonly codes?: ComponentProps<typeof ProblemNote>['codes'];
  readonly children: (items: readonly T[]) => ComponentChildren;
}

/** A list that grows by a page at the player's asking. Give it a new `key` to start again. */
export function Paged<T>({ load, empty, codes, children }: Props<T>): JSX.Element {
  const words = useWords();
  const first = useLoad(() => load(undefined), []);
  const [later, setLater] = useState<Page<T>[]>([]);
  const { run, busy, error } = useAction();

  return (
    <Loaded from={first} codes={codes}>
      {(page) => {
        const items = [page, ...later].flatMap(({ items }) => items);
        const { next } = later.at(-1) ?? page;
        if (items.length === 0) return <p class="placeholder">{empty}</p>;
        return (
          <>
            {children(items)}
            <ProblemNote error={error} />
            {next && (
              <button
                class="button"
                aria-busy={busy}
                onClick={() => run(async () => setLater([...later, await load(next)]))}
              >
                {words.more}
              </button>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

const useWords = defineWords({ en: { more: 'Show more' }, ru: { more: 'Показать ещё' } });
