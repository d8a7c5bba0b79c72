import type { JSX } from 'preact';
import { collect, LARGEST_PAGE } from '../../api/paging';
import { defineWords } from '../../lib/i18n';
import { Loaded } from '../../ui/loaded';
import { useLive } from './live-list';
import { PairingCard } from './pairing-card';
import { pairingsOf, type Tournament } from './tournament';
import { useTournamentWords } from './words';

/** A knockout, with a column for each round. Board b is fed by boards 2b and 2b + 1 before it. */
export function Bracket({ tournament }: { readonly tournament: Tournament }): JSX.Element {
  const words = useWords();
  const { round: roundName } = useTournamentWords();
  const loading = useLive(
    () => collect(pairingsOf(tournament, { limit: LARGEST_PAGE })),
    tournament.version,
  );
  const last = tournament.rounds ?? tournament.round;
  const rounds = Array.from({ length: last }, (_, index) => index + 1);
  const isAwaited = (round: number): boolean =>
    tournament.status === 'running' && round > tournament.round;

  return (
    <section class="stack">
      <h2>{words.title}</h2>
      <Loaded from={loading}>
        {(pairings) => (
          <div class="sideways bracket" role="region" aria-label={words.title} tabIndex={0}>
            {rounds.map((round) => (
              <div key={round} class="stack">
                <h3>{words.lastRounds[last - round] ?? roundName(round)}</h3>
                <ol>
                  {Array.from({ length: 2 ** (last - round) }, (_, board) => {
                    const pairing = pairings.find(
                      (one) => one.round === round && one.board === board,
                    );
                    return (
                      <li key={board}>
                        {pairing ? (
                          <PairingCard tournament={tournament} pairing={pairing} />
                        ) : (
                          <p class="placeholder small">
                            {isAwaited(round) ? words.awaited : words.notPlayed}
                          </p>
                        )}
                      </li>
                    );
                  })}
                </ol>
              </div>
            ))}
          </div>
        )}
      </Loaded>
    </section>
  );
}

const useWords = defineWords({
  en: {
    title: 'Bracket',
    lastRounds: ['Final', 'Semi-finals', 'Quarter-finals'],
    awaited: 'To be decided',
    notPlayed: 'Not played',
  },
  ru: {
    title: 'Сетка',
    lastRounds: ['Финал', 'Полуфиналы', 'Четвертьфиналы'],
    awaited: 'Пара не определена',
    notPlayed: 'Не состоялось',
  },
});
