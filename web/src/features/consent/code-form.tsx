import type { JSX } from 'preact';
import { navigate, withQuery } from '../../lib/router';
import { Field, Form, NAME_INPUT } from '../../ui/form';
import { ProblemNote } from '../../ui/problem-note';
import { useWords } from './words';

interface Props {
  readonly refused?: { code: string; error: unknown; retry: () => void };
}

/** Asks for the code that a device or a chat shows. */
export function CodeForm({ refused }: Props): JSX.Element {
  const words = useWords();

  function submit(field: (name: string) => string): void {
    const request = field('code').trim();
    if (request === refused?.code) refused.retry();
    else navigate(withQuery('/consent', { request }), { replace: true });
  }
  return (
    <Form class="card stack narrow" onSubmit={submit}>
      <h1>{words.connect}</h1>
      <Field label={words.code} hint={words.codeHint}>
        <input
          name="code"
          required
          autocomplete="off"
          defaultValue={refused?.code}
          {...NAME_INPUT}
          autocapitalize="characters"
        />
      </Field>
      <ProblemNote
        error={refused?.error}
        codes={{ 'not-found': words.wrongCode, 'rate-limited': words.tooManyCodes }}
      />
      <button class="button primary">{words.next}</button>
    </Form>
  );
}
