import type { JSX } from 'preact';
import { lostSession } from '../api/session';
import { defineWords } from '../lib/i18n';
import { signInHref } from '../lib/router';
import { useStore } from '../lib/store';

/** Tells a player whom the server has signed out. `hasForm` if the page below is the sign-in form. */
export function LostSession({ hasForm }: { readonly hasForm: boolean }): JSX.Element | null {
  const words = useWords();
  if (!useStore(lostSession)) return null;
  return (
    <div class="card row banner">
      <p role="alert">{words.ended}</p>
      {!hasForm && (
        <a class="button primary" href={signInHref()}>
          {words.signIn}
        </a>
      )}
      <button class="button" onClick={() => lostSession.set(null)}>
        {words.dismiss}
      </button>
    </div>
  );
}

const useWords = defineWords({
  en: {
    ended: 'You have been signed out: this session was revoked, or the password was changed.',
    signIn: 'Sign in again',
    dismiss: 'Go on as a guest',
  },
  ru: {
    ended: 'Ваш сеанс завершён: его отозвали или сменили пароль.',
    signIn: 'Войти снова',
    dismiss: 'Остаться гостем',
  },
});
