import type { JSX } from 'preact';
import { useSession } from '../../api/session';
import { Entrant } from './entrant';
import { formatPoints, type Pairing, type Tournament } from './tournament';
import { useTournamentWords } from './words';

interface Props {
  readonly tournament: Tournament;
  readonly pairing: Pairing;
}

/** The games that the reader may open: in a private tournament, only their own. */
export function useOpenGames({ tournament, pairing }: Props): readonly string[] {
  const { player } = useSession();
  const isOwn = pairing.playerIds.some((id) => id === player?.id);
  return tournament.visibility === 'public' || isOwn ? pairing.games : [];
}

/** Two players with their score and their games, or one with a bye. */
export function PairingCard({ tournament, pairing }: Props): JSX.Element {
  const words = useTournamentWords();
  const { player } = useSession();
  const games = useOpenGames({ tournament, pairing });
  const { players, playerIds, points, finished, advances } = pairing;
  const isAhead = (side: number): boolean =>
    tournament.format === 'knockout'
      ? advances === side
      : finished && points[side] > (points[1 - side] ?? 0);
  return (
    <div class={playerIds.some((id) => id === player?.id) ? 'card pairing own' : 'card pairing'}>
      {players.map((name, side) => (
        <div key={side} class={isAhead(side) ? 'side ahead' : 'side'}>
          <Entrant name={name} />
          <span>{formatPoints(points[side])}</span>
        </div>
      ))}
      <div class="row small muted">
        {players.length === 1 && words.bye}
        {games.map((id, index) => (
          <a key={id} href={`#/games/${id}`}>
            {words.game(index + 1)}
          </a>
        ))}
        {!finished && tournament.status === 'running' && <span>{words.inPlay}</span>}
      </div>
    </div>
  );
}
