import type { JSX } from 'preact';
import { api, randomHex, type Schemas, unwrap } from '../../api/client';
import { defineWords } from '../../lib/i18n';
import { navigate } from '../../lib/router';
import { ProblemNote } from '../../ui/problem-note';
import { useAction } from '../../ui/use-action';

/** Takes the free seat of an open game, or answers a challenge. */
export function SeatButtons({ game }: { readonly game: Schemas['Game'] }): JSX.Element {
  const words = useWords();
  const { run, busy, error } = useAction();
  const params = { path: { id: game.id } };

  async function join(): Promise<void> {
    await unwrap(api.POST('/v1/games/{id}/join', { params, body: { entropy: randomHex() } }));
    navigate(`/games/${game.id}`);
  }
  const decline = (): Promise<unknown> => unwrap(api.POST('/v1/games/{id}/decline', { params }));

  return (
    <>
      <ProblemNote error={error} codes={{ 'wrong-status': words.gone }} />
      {game.challenged && (
        <button class="button" aria-busy={busy} onClick={() => run(decline)}>
          {words.decline}
        </button>
      )}
      <button
        class={game.challenged ? 'button primary' : 'button'}
        aria-busy={busy}
        onClick={() => run(join)}
      >
        {game.challenged ? words.accept : words.join}
      </button>
    </>
  );
}

const useWords = defineWords({
  en: {
    join: 'Join',
    accept: 'Accept',
    decline: 'Decline',
    gone: 'This game is no longer waiting for a player.',
  },
  ru: {
    join: 'Сыграть',
    accept: 'Принять',
    decline: 'Отклонить',
    gone: 'Эта партия уже не ждёт соперника.',
  },
});
