import type { JSX } from 'preact';
import { playerHref } from '../../lib/router';
import { useTerms } from '../../ui/terms';

/** A link to a player, who has no name once deleted. */
export function Entrant({ name }: { readonly name: string | null }): JSX.Element {
  const terms = useTerms();
  if (name === null) return <span class="muted">{terms.deletedPlayer}</span>;
  return (
    <a href={playerHref(name)} title={name}>
      {name}
    </a>
  );
}
