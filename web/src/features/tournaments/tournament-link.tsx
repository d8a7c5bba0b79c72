import type { JSX } from 'preact';
import { useTerms } from '../../ui/terms';
import { useLoad } from '../../ui/use-load';
import { loadTournament } from './tournament';
import './tournaments.css';

/** A link that works before the tournament's name has come. */
export function TournamentLink({ id }: { readonly id: string }): JSX.Element {
  const { data } = useLoad(() => loadTournament(id), [id]);
  return (
    <a class="small tournament-link" href={`#/tournaments/${id}`}>
      {useTerms().tournament}
      {data && (
        <>
          : <bdi>{data.name}</bdi>
        </>
      )}
    </a>
  );
}
