import type { ComponentChildren, ComponentProps, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Page, PageLoader } from '../api/paging';
import { defineWords } from '../lib/i18n';
import { Loaded } from './loaded';
import { ProblemNote } from './problem-note';
import { useAction } from './use-action';
import { useLoad } from './use-load';
import { useVisit } from './use-visit';

interface Props<T> {
  readonly load: PageLoader<T>;
  readonly empty: string;
  readonly codes?: ComponentProps<typeof ProblemNote>['codes'];
  readonly children: (items: readonly T[]) => ComponentChildren;
}

/**
 * A list that grows by a page at the player's asking. Give it a new `key` to start again.
 * After Back it is shown at once as it was left, and is then brought up to date.
 */
export function Paged<T>({ load, empty, codes, children }: Props<T>): JSX.Element {
  const words = useWords();
  const visit = useVisit<Page<T>>();
  const { run, busy, error } = useAction();
  const list = useRef<HTMLDivElement>(null);
  const firstNewLink = useRef<number | null>(null);

  async function extended({ items, next }: Page<T>): Promise<Page<T>> {
    const page = await load(next ?? undefined);
    return { items: [...items, ...page.items], next: page.next };
  }
  const loading = useLoad(async () => {
    const shown = visit.data;
    let fresh = await load(undefined);
    while (fresh.next && fresh.items.length < (shown?.items.length ?? 0)) {
      fresh = await extended(fresh);
    }
    if (visit.data === shown) visit.data = fresh;
  }, []);

  async function showMore(shown: Page<T>): Promise<void> {
    visit.data = await extended(shown);
    firstNewLink.current = list.current?.querySelectorAll('a').length ?? null;
  }
  // The keyboard goes on from the first new item, and not from a button that may be gone.
  useLayoutEffect(() => {
    if (firstNewLink.current === null) return;
    list.current?.querySelectorAll('a')[firstNewLink.current]?.focus({ preventScroll: true });
    firstNewLink.current = null;
  }, [visit.data]);

  return (
    <div class="stack" ref={list}>
      <Loaded from={{ ...loading, data: visit.data }} codes={codes}>
        {(shown) => (
          <>
            {shown.items.length > 0 ? children(shown.items) : <p class="placeholder">{empty}</p>}
            <ProblemNote error={error} />
            {shown.next && (
              <button class="button" aria-busy={busy} onClick={() => run(() => showMore(shown))}>
                {words.more}
              </button>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

const useWords = defineWords({ en: { more: 'Show more' }, ru: { more: 'Показать ещё' } });
