import type { JSX } from 'preact';
import { GamePage } from './game/game-page';
import { useRoute } from './router';

export function App(): JSX.Element {
  const { segments, query } = useRoute();
  const [page, id] = segments;
  return (
    <main>
      {page === 'games' && <GamePage key={id} id={id} invite={query.get('invite') ?? undefined} />}
    </main>
  );
}
