import type { ComponentChildren, JSX } from 'preact';
import { Loaded } from './loaded';
import type { Loading } from './use-load';

interface Props<T> {
  readonly from: Loading<T[]>;
  /** What to say in place of an empty list. */
  readonly empty?: string;
  /** Draws one `li`. */
  readonly children: (item: T) => ComponentChildren;
}

/** A short list that is loaded whole, such as a player's tokens. */
export function Entries<T>({ from, empty, children }: Props<T>): JSX.Element {
  return (
    <Loaded from={from}>
      {(items) =>
        items.length > 0 ? (
          <ul class="entries">{items.map(children)}</ul>
        ) : (
          empty && <p class="placeholder">{empty}</p>
        )
      }
    </Loaded>
  );
}
