import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useWords } from './words';

/** Few know the game, so its rules open over the board, without losing the player's place. */
export function RulesButton({ wakeStep }: { wakeStep: boolean }): JSX.Element {
  const words = useWords();
  const [open, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), [open]);

  return (
    <>
      <button
        class="button"
        aria-label={words.howToPlay}
        title={words.howToPlay}
        onClick={() => setOpen(true)}
      >
        ?
      </button>
      {open && (
        <dialog
          ref={dialog}
          class="card how-to-play"
          aria-label={words.howToPlay}
          onClose={() => setOpen(false)}
          onKeyDown={(event) => event.stopPropagation()}
        >
          <div class="row spread">
            <h2>{words.howToPlay}</h2>
            <button class="button" onClick={() => dialog.current?.close()}>
              {words.close}
            </button>
          </div>
          <ul>
            {words.brief(wakeStep).map((rule) => (
              <li key={rule}>{rule}</li>
            ))}
          </ul>
        </dialog>
      )}
    </>
  );
}
