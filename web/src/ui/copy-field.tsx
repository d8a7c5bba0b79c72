import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { defineWords } from '../lib/i18n';

/** A link or a key to take elsewhere, with a button that copies it. */
export function CopyField({ label, link }: { label: string; link: string }): JSX.Element {
  const words = useWords();
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string | null>(null);

  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(link);
    } catch {
      // A page served over plain http has no clipboard object.
      if (document.execCommand('copy')) setCopied(link);
    }
  }

  return (
    <div>
      <label for={id}>{label}</label>
      <div class="field-row">
        <input id={id} ref={field} readOnly value={link} />
        <button type="button" class="button primary" aria-live="polite" onClick={() => void copy()}>
          {copied === link ? words.copied : words.copy}
        </button>
      </div>
    </div>
  );
}

const useWords = defineWords({
  en: { copy: 'Copy', copied: 'Copied' },
  ru: { copy: 'Копировать', copied: 'Скопировано' },
});
