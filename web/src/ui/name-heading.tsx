import type { JSX } from 'preact';

/** A player's name as a page's heading. A long one is set smaller, to stay on one line. */
export function NameHeading({ name }: { readonly name: string }): JSX.Element {
  return (
    <h1 class="name-heading" style={{ '--letters': name.length }}>
      {name}
    </h1>
  );
}
