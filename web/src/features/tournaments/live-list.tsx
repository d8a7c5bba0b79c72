import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Page, PageLoader } from '../../api/paging';
import { defineWords } from '../../lib/i18n';
import { Loaded } from '../../ui/loaded';
import { type Loading, useLoad } from '../../ui/use-load';

/** Loads again whenever `version` changes, and keeps what it had until the reply. */
export function useLive<T>(load: () => Promise<T>, version: number | string): Loading<T> {
  const loading = useLoad(load, []);
  const loaded = useRef(version);
  useEffect(() => {
    if (loaded.current !== version) loading.reload();
    loaded.current = version;
  }, [version]);
  return loading;
}

interface Props<T> {
  readonly load: PageLoader<T>;
  readonly version: number;
  readonly children: (items: readonly T[]) => ComponentChildren;
}

/** A list that grows by a page at the reader's asking, and is kept up to date as a whole. */
export function LiveList<T>({ load, version, children }: Props<T>): JSX.Element {
  const words = useWords();
  const [pages, setPages] = useState(1);
  const list = useLive(async (): Promise<Page<T> & { pages: number }> => {
    let { items, next } = await load(undefined);
    for (let count = 1; next && count < pages; count++) {
      const page = await load(next);
      [items, next] = [[...items, ...page.items], page.next];
    }
    return { items, next, pages };
  }, `${version}/${pages}`);

  return (
    <Loaded from={list}>
      {(shown) => (
        <>
          {children(shown.items)}
          {shown.next && (
            <button
              class="button"
              aria-busy={shown.pages < pages}
              onClick={() => setPages(shown.pages + 1)}
            >
              {words.more}
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}

const useWords = defineWords({ en: { more: 'Show more' }, ru: { more: 'Показать ещё' } });
