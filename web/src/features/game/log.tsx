import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { StepButton } from './step-button';
import type { Line } from './use-lines';
import type { Summary } from './use-outcome';
import type { Replay } from './use-replay';
import { useWords } from './words';

export function ReplayControls({ replay }: { replay: Replay }): JSX.Element {
  const { target, length, show } = replay;
  const steps = [
    ['first', 0],
    ['previous', target - 1],
    ['next', target + 1],
    ['last', length - 1],
  ] as const;
  return (
    <div class="replay-dock">
      <div class={replay.open ? 'replay-controls replaying' : 'replay-controls'}>
        {steps.map(([step, to]) => (
          <StepButton
            key={step}
            step={step}
            enabled={to !== target && to >= 0 && to < length}
            onClick={() => show(to)}
          />
        ))}
      </div>
    </div>
  );
}

interface MoveListProps {
  readonly lines: readonly Line[];
  readonly outcome: Summary | null;
  readonly replay: Replay;
}

export function MoveList({ lines, outcome, replay }: MoveListProps): JSX.Element {
  const words = useWords();
  const list = useRef<HTMLOListElement>(null);

  // `scrollIntoView` would move the whole page away from the board.
  useEffect(() => {
    const current = list.current?.children[replay.index];
    if (!list.current || !(current instanceof HTMLElement)) return;
    list.current.scrollTop = current.offsetTop - list.current.clientHeight / 2;
  }, [replay.index, outcome?.headline]);

  if (lines.length === 0 && !outcome) return <p class="muted small">{words.noMoves}</p>;
  return (
    <ol class="move-list small" ref={list}>
      {lines.map(({ seq, text }, index) => (
        <li key={seq}>
          <button
            tabIndex={index === replay.index ? 0 : -1}
            aria-current={index === replay.index}
            onClick={() => replay.show(index)}
          >
            {text}
          </button>
        </li>
      ))}
      {outcome && (
        <li class="ending">{[outcome.headline, outcome.detail].filter(Boolean).join(' · ')}</li>
      )}
    </ol>
  );
}

/** Reads out to a screen reader what has happened since the page was opened. */
export function Announcer({ lines }: { lines: readonly Line[] }): JSX.Element {
  const heard = useRef(lines.length);
  return (
    <div class="visually-hidden" role="log">
      {lines
        .slice(heard.current)
        .slice(-10)
        .map(({ seq, text }) => (
          <p key={seq}>{text}</p>
        ))}
    </div>
  );
}
