import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Line } from './use-lines';
import type { Summary } from './use-outcome';
import type { Replay } from './use-replay';
import { useWords } from './words';

export function ReplayControls({ replay }: { replay: Replay }): JSX.Element {
  const words = useWords();
  const { target, length, show } = replay;
  const leadsOn = (to: number): boolean => to !== target && to >= 0 && to < length;
  const buttons: [label: string, icon: string, to: number][] = [
    [words.first, 'M5 4v12M15 4l-6 6 6 6', 0],
    [words.previous, 'M13 4l-6 6 6 6', target - 1],
    [words.next, 'M7 4l6 6-6 6', target + 1],
    [words.last, 'M15 4v12M5 4l6 6-6 6', length - 1],
  ];
  return (
    <div class="replay-dock">
      <div class={replay.open ? 'replay-controls replaying' : 'replay-controls'}>
        {buttons.map(([label, icon, to]) => (
          <button
            key={icon}
            class="button"
            aria-label={label}
            title={label}
            aria-disabled={!leadsOn(to)}
            onClick={() => leadsOn(to) && show(to)}
          >
            <svg viewBox="0 0 20 20" aria-hidden="true">
              <path d={icon} />
            </svg>
          </button>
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
