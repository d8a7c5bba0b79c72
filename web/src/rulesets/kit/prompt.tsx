import type { ComponentChildren, JSX } from 'preact';
import './prompt.css';

interface Props {
  readonly text: string;
  /** Whether the text tells of something that went wrong. */
  readonly clash: boolean;
  readonly children?: ComponentChildren;
}

/** What to do next, and the button for it. It keeps one height, and stays on the screen. */
export function Prompt({ text, clash, children }: Props): JSX.Element {
  return (
    <div class="prompt">
      <p class={clash ? 'clash' : undefined} aria-live="polite">
        {text}
      </p>
      {children}
    </div>
  );
}
