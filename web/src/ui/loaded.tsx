import type { ComponentChildren, ComponentProps, JSX } from 'preact';
import { defineWords } from '../lib/i18n';
import { ProblemNote } from './problem-note';
import type { Loading } from './use-load';

interface Props<T> {
  readonly from: Loading<T>;
  readonly codes?: ComponentProps<typeof ProblemNote>['codes'];
  readonly children: (data: T) => ComponentChildren;
}

/** What was loaded, or that it is loading, or why it failed and a way to try again. */
export function Loaded<T>({ from, codes, children }: Props<T>): JSX.Element {
  const words = useWords();
  const { data, error, reload } = from;
  return (
    <>
      {error ? (
        <div class="row">
          <ProblemNote error={error} codes={codes} />
          <button class="button" type="button" onClick={reload}>
            {words.retry}
          </button>
        </div>
      ) : (
        data === undefined && (
          <p class="placeholder loading" role="status">
            {words.loading}
          </p>
        )
      )}
      {data !== undefined && children(data)}
    </>
  );
}

const useWords = defineWords({
  en: { loading: 'Loading…', retry: 'Try again' },
  ru: { loading: 'Загрузка…', retry: 'Повторить' },
});
