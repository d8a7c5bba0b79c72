import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { defineWords } from '../lib/i18n';
import { NAME_INPUT } from './form';

interface Props {
  readonly label: string;
  readonly hint?: string;
  readonly name?: string;
  /** A password manager offers to make up a new password, and fills in any other. */
  readonly isNew?: boolean;
}

export function PasswordField({ label, hint, name = 'password', isNew }: Props): JSX.Element {
  const words = useWords();
  const [shown, setShown] = useState(false);
  const id = useId();
  return (
    <div class="field">
      <div class="password">
        <label>
          <span id={id}>{label}</span>
          <input
            name={name}
            {...(shown ? { type: 'text' } : { type: 'password' })}
            required
            autocomplete={isNew ? 'new-password' : 'current-password'}
            {...NAME_INPUT}
          />
        </label>
        <button type="button" aria-describedby={id} onClick={() => setShown(!shown)}>
          {shown ? words.hide : words.show}
        </button>
      </div>
      {hint && <p class="small muted">{hint}</p>}
    </div>
  );
}

const useWords = defineWords({
  en: { show: 'Show', hide: 'Hide' },
  ru: { show: 'Показать', hide: 'Скрыть' },
});
