import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { signIn, signUp } from '../../api/account';
import { hasCode } from '../../api/client';
import { lostSession, useSession } from '../../api/session';
import { defineWords } from '../../lib/i18n';
import { navigate, withQuery } from '../../lib/router';
import { Field, Form, NAME_INPUT } from '../../ui/form';
import { PasswordField } from '../../ui/password-field';
import { ProblemNote } from '../../ui/problem-note';
import { useAction } from '../../ui/use-action';
import { useServer } from '../../ui/use-server';

interface Props {
  readonly isNew?: boolean;
  /** The route to go on to. */
  readonly next: string | null;
}

export function SignInPage({ isNew = false, next }: Props): JSX.Element {
  const words = useWords();
  const { player } = useSession();
  const { run, busy, error } = useAction();
  const hasMail = useServer().data?.email;
  const atTokenQuota = hasCode(error, 'quota-exceeded');

  useEffect(() => {
    if (player) navigate(next ?? '/', { replace: true });
  }, [player, next]);

  const submit = (field: (name: string) => string): void => {
    const credentials = { name: field('name'), password: field('password') };
    run(() => (isNew ? signUp(credentials) : signIn(credentials, atTokenQuota)));
  };
  const knownName = isNew ? undefined : (lostSession.get()?.name ?? undefined);
  const title = isNew ? words.signUp : words.signIn;
  return (
    <Form class="card stack narrow" onSubmit={submit}>
      <h1>{isNew ? words.signUpTitle : words.signInTitle}</h1>
      {next?.startsWith('/games/') && <p class="muted">{words.backToGame}</p>}
      <Field label={words.name} hint={isNew ? words.nameHint : undefined}>
        <input
          name="name"
          required
          autocomplete="username"
          defaultValue={knownName}
          {...NAME_INPUT}
        />
      </Field>
      <PasswordField
        label={words.password}
        hint={
          isNew ? `${words.passwordHint} ${hasMail ? words.addAddress : words.keepSafe}` : undefined
        }
        isNew={isNew}
      />
      <ProblemNote
        error={error}
        codes={{ unauthenticated: words.wrong, 'quota-exceeded': words.tooManyTokens }}
      />
      <button class="button primary" aria-busy={busy}>
        {atTokenQuota ? words.revokeOldest : title}
      </button>
      {!isNew && hasMail && <a href="#/forgot-password">{words.forgot}</a>}
      <p class="muted">
        {isNew ? words.haveAccount : words.newHere}{' '}
        <a href={withQuery(isNew ? '#/sign-in' : '#/sign-up', { next })}>
          {isNew ? words.signIn : words.signUp}
        </a>
      </p>
    </Form>
  );
}

const useWords = defineWords({
  en: {
    signInTitle: 'Welcome back',
    signUpTitle: 'Come aboard',
    backToGame: 'You will then go straight to the game.',
    signIn: 'Sign in',
    signUp: 'Sign up',
    name: 'Name',
    nameHint: 'Letters of one alphabet, digits, _ or -. Everyone will see it.',
    password: 'Password',
    passwordHint: 'At least 8 characters.',
    keepSafe: 'Keep it safe: only this server’s host can reset it.',
    addAddress: 'To be able to reset it, add an e-mail address to your account later.',
    forgot: 'Forgot your password?',
    wrong: 'The name or the password is wrong.',
    tooManyTokens: 'You hold as many tokens as you may. To sign in, revoke the oldest.',
    revokeOldest: 'Revoke the oldest and sign in',
    haveAccount: 'Have an account?',
    newHere: 'New here?',
  },
  ru: {
    signInTitle: 'С возвращением',
    signUpTitle: 'Добро пожаловать на борт',
    backToGame: 'После этого вы сразу попадёте в партию.',
    signIn: 'Войти',
    signUp: 'Зарегистрироваться',
    name: 'Имя',
    nameHint: 'Буквы одного алфавита, цифры, _ или -. Его увидят все.',
    password: 'Пароль',
    passwordHint: 'Не короче 8 символов.',
    keepSafe: 'Сохраните его: сбросить пароль может только владелец сервера.',
    addAddress: 'Чтобы его можно было восстановить, укажите потом почту в настройках.',
    forgot: 'Забыли пароль?',
    wrong: 'Неверное имя или пароль.',
    tooManyTokens: 'У вас предельное число токенов. Чтобы войти, отзовите самый старый.',
    revokeOldest: 'Отозвать самый старый и войти',
    haveAccount: 'Уже играли?',
    newHere: 'Впервые здесь?',
  },
});
