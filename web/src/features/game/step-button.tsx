import type { JSX } from 'preact';
import { useWords } from './words';

const ICONS = {
  first: 'M5 4v12M15 4l-6 6 6 6',
  previous: 'M13 4l-6 6 6 6',
  next: 'M7 4l6 6-6 6',
  last: 'M15 4v12M5 4l6 6-6 6',
};

interface Props {
  readonly step: keyof typeof ICONS;
  readonly enabled: boolean;
  readonly onClick: () => void;
}

/** An arrow that goes through a game's moves. At either end it keeps the focus, and does nothing. */
export function StepButton({ step, enabled, onClick }: Props): JSX.Element {
  const label = useWords()[step];
  return (
    <button
      class="button icon"
      aria-label={label}
      title={label}
      aria-disabled={!enabled}
      onClick={() => enabled && onClick()}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={ICONS[step]} />
      </svg>
    </button>
  );
}
