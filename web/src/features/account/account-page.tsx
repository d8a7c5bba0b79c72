import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { signOut } from '../../api/account';
import { api, type Schemas, unwrap } from '../../api/client';
import { isSameName } from '../../api/names';
import { changeSession } from '../../api/session';
import { defineWords } from '../../lib/i18n';
import { navigate, playerHref } from '../../lib/router';
import { Field, Form, NAME_INPUT } from '../../ui/form';
import { NameHeading } from '../../ui/name-heading';
import { PasswordField } from '../../ui/password-field';
import { ProblemNote } from '../../ui/problem-note';
import { useAction } from '../../ui/use-action';
import { Notices } from '../notices';
import { Authorizations } from './authorizations';
import { Automation } from './automation';
import { Blocks } from './blocks';
import { OwnApps } from './own-apps';
import { Tokens } from './tokens';
import { Vacation } from './vacation';
import { Webhooks } from './webhooks';

export function AccountPage({ player }: { readonly player: Schemas['Player'] }): JSX.Element {
  const words = useWords();
  const name = player.name ?? '';
  // A new password revokes the other tokens with their devices and webhooks, so those lists start again.
  const [passwordChanges, setPasswordChanges] = useState(0);

  function leave(): void {
    signOut();
    navigate('/');
  }
  return (
    <div class="stack roomy">
      <div class="row spread">
        <NameHeading name={name} />
        <div class="row">
          <a class="button" href={playerHref(name)}>
            {words.profile}
          </a>
          <button class="button" onClick={leave}>
            {words.signOut}
          </button>
        </div>
      </div>
      <Notices key={passwordChanges} name={name} />
      <div class="halves">
        <div class="stack roomy">
          <Vacation />
          <Password name={name} onChange={() => setPasswordChanges((count) => count + 1)} />
          <Blocks />
          <Automation />
        </div>
        <div class="stack roomy">
          <Authorizations key={`apps ${passwordChanges}`} />
          <Tokens key={passwordChanges} name={name} />
          <Webhooks key={`webhooks ${passwordChanges}`} />
          <OwnApps />
          <Deletion name={name} />
        </div>
      </div>
    </div>
  );
}

function Password(props: { readonly name: string; readonly onChange: () => void }): JSX.Element {
  const words = useWords();
  const { run, busy, error } = useAction();
  const [changed, setChanged] = useState(false);

  const submit = (field: (name: string) => string, form: HTMLFormElement): void =>
    run(async () => {
      setChanged(false);
      const body = { current: field('current'), password: field('password') };
      await unwrap(api.PUT('/v1/me/password', { body }));
      form.reset();
      setChanged(true);
      props.onChange();
    });
  return (
    <Form class="card stack" onSubmit={submit}>
      <h2>{words.password}</h2>
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autocomplete="username" defaultValue={props.name} />
      <PasswordField label={words.current} name="current" />
      <PasswordField label={words.next} isNew />
      <p class="small muted">{words.revokes}</p>
      <ProblemNote error={error} codes={{ unauthenticated: words.wrong }} />
      <div class="row">
        <button class="button" aria-busy={busy}>
          {words.change}
        </button>
        <span role="status">{changed && words.changed}</span>
      </div>
    </Form>
  );
}

function Deletion({ name }: { readonly name: string }): JSX.Element {
  const words = useWords();
  const { run, busy, error } = useAction();
  const [typed, setTyped] = useState('');
  const confirmed = isSameName(typed, name);

  async function erase(password: string): Promise<void> {
    await unwrap(api.DELETE('/v1/me', { body: { password } }));
    changeSession(null);
    navigate('/');
  }
  return (
    <Form class="card stack" onSubmit={(field) => run(() => erase(field('password')))}>
      <h2>{words.deletion}</h2>
      <p class="muted">{words.consequences}</p>
      <Field label={words.confirm}>
        <input
          autocomplete="off"
          {...NAME_INPUT}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Field>
      <PasswordField label={words.confirmPassword} />
      <ProblemNote error={error} />
      <div class="row">
        <button class="button danger" disabled={!confirmed} aria-busy={busy}>
          {words.erase}
        </button>
      </div>
    </Form>
  );
}

const useWords = defineWords({
  en: {
    profile: 'My profile',
    signOut: 'Sign out',
    password: 'Password',
    current: 'Current password',
    next: 'New password',
    revokes:
      'Changing it signs out your other browsers, apps and bots, and disables their webhooks.',
    wrong: 'The current password is wrong.',
    change: 'Change the password',
    changed: 'The password is changed.',
    deletion: 'Leaving for good',
    consequences:
      'You give up your unfinished games, and your name and messages are erased. Your games stay in the history without a name. This cannot be undone.',
    confirm: 'Type your name to confirm',
    confirmPassword: 'And the password',
    erase: 'Delete my account',
  },
  ru: {
    profile: 'Мой профиль',
    signOut: 'Выйти',
    password: 'Пароль',
    current: 'Нынешний пароль',
    next: 'Новый пароль',
    revokes:
      'После смены пароля другим браузерам, приложениям и ботам придётся войти заново, а их вебхуки отключатся.',
    wrong: 'Нынешний пароль введён неверно.',
    change: 'Сменить пароль',
    changed: 'Пароль изменён.',
    deletion: 'Уйти насовсем',
    consequences:
      'Недоигранные партии будут сданы, имя и сообщения стёрты. Партии останутся в истории без имени. Отменить это нельзя.',
    confirm: 'Для подтверждения введите своё имя',
    confirmPassword: 'И пароль',
    erase: 'Удалить учётную запись',
  },
});
