import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { api, randomHex, unwrap } from '../../api/client';
import { useFeed } from '../../api/feed';
import type { Game } from '../../api/game';
import { navigate } from '../../lib/router';
import { ProblemNote } from '../../ui/problem-note';
import { useAction } from '../../ui/use-action';
import { useLoad } from '../../ui/use-load';
import { useWords } from './words';

interface Props {
  readonly game: Game;
  readonly learn: (game: Game) => void;
}

export function DrawOffer({ game, learn }: Props): JSX.Element | null {
  const words = useWords();
  const { run, error } = useAction();
  if (!game.drawable) return null;

  const params = { path: { id: game.id } };
  const offer = (): void =>
    run(async () => learn(await unwrap(api.POST('/v1/games/{id}/draw', { params }))));
  const drop = (): void =>
    run(async () => learn(await unwrap(api.DELETE('/v1/games/{id}/draw', { params }))));

  return (
    <div class="row">
      {game.drawOffer === null || game.drawOffer === game.you ? (
        <button class="button" onClick={game.drawOffer === null ? offer : drop}>
          {game.drawOffer === null ? words.offerDraw : words.withdrawDraw}
        </button>
      ) : (
        <>
          <button class="button primary" onClick={offer}>
            {words.acceptDraw}
          </button>
          <button class="button" onClick={drop}>
            {words.decline}
          </button>
        </>
      )}
      <ProblemNote error={error} />
    </div>
  );
}

/** Aborting while that is allowed, and resigning. */
export function Leaving({ game, learn }: Props): JSX.Element {
  const words = useWords();
  const { run, busy, error } = useAction();
  const [asking, setAsking] = useState(false);
  const leave = (path: '/v1/games/{id}/resign' | '/v1/games/{id}/abort'): void =>
    run(async () => learn(await unwrap(api.POST(path, { params: { path: { id: game.id } } }))));

  // "Play on" takes the place of "Resign", so that a double click loses nothing.
  return (
    <div class="stack">
      <div class="row">
        <button class={asking ? 'button' : 'button danger'} onClick={() => setAsking(!asking)}>
          {asking ? words.resignNo : words.resign}
        </button>
        {asking && (
          <button
            class="button danger"
            disabled={busy}
            onClick={() => leave('/v1/games/{id}/resign')}
          >
            {words.resignYes}
          </button>
        )}
        {!asking && game.abortable && (
          <button class="button" disabled={busy} onClick={() => leave('/v1/games/{id}/abort')}>
            {words.abort}
          </button>
        )}
      </div>
      {asking && <p role="alert">{words.resignSure}</p>}
      <ProblemNote error={error} />
    </div>
  );
}

export function Rematch({ game }: { game: Game }): JSX.Element | null {
  const words = useWords();
  const { run, busy, error } = useAction();
  const opponent = game.players.find(({ seat }) => seat !== game.you)?.name ?? null;

  const offered = useLoad(async () => {
    if (opponent === null) return false;
    const query = { player: opponent, status: ['waiting' as const] };
    const { items } = await unwrap(api.GET('/v1/games', { params: { query } }));
    return items.some(({ rematchOf, you }) => rematchOf === game.id && you === null);
  }, [opponent]);
  useFeed((item) => {
    if (!item || item.type === 'challenged' || item.type === 'game-aborted') offered.reload();
  });

  const rematch = (): void =>
    run(async () => {
      const request = { params: { path: { id: game.id } }, body: { entropy: randomHex() } };
      const next = await unwrap(api.POST('/v1/games/{id}/rematch', request));
      navigate(`/games/${next.id}`);
    });

  if (opponent === null) return null;
  return (
    <>
      <button class="button primary" disabled={busy} onClick={rematch}>
        {offered.data ? words.acceptRematch : words.rematch}
      </button>
      <ProblemNote error={error} />
    </>
  );
}
