import type { JSX } from 'preact';
import { defineWords } from '../../lib/i18n';
import { Field } from '../../ui/form';

/** A form's `reason`. One that players will see, as `shownTo` says, is required. */
export function ReasonField({ shownTo }: { readonly shownTo?: string }): JSX.Element {
  const words = useWords();
  return (
    <Field label={shownTo ? words.reason : words.note} hint={shownTo}>
      <input name="reason" required={Boolean(shownTo)} maxLength={500} autocomplete="off" />
    </Field>
  );
}

export const noteOf = (field: (name: string) => string): { reason?: string } => ({
  reason: field('reason').trim() || undefined,
});

const useWords = defineWords({
  en: { reason: 'Reason', note: 'Note for the log (optional)' },
  ru: { reason: 'Причина', note: 'Заметка для журнала (необязательно)' },
});
