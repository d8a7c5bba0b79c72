export interface Page<T> {
  readonly items: readonly T[];
  readonly next: string | null;
}

export type PageLoader<T> = (cursor: string | undefined) => Promise<Page<T>>;

export const LARGEST_PAGE = 200;

/** Every item of a list, or as many pages as it takes to have `enough`. */
export async function collect<T>(loadPage: PageLoader<T>, enough = Infinity): Promise<T[]> {
  const items: T[] = [];
  let cursor: string | undefined;
  do {
    const page = await loadPage(cursor);
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor && items.length < enough);
  return items;
}
