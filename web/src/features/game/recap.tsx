import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { GameEvent } from '../../api/game';
import { type Line, sinceLastAct } from './use-lines';
import { useWords } from './words';

interface Props {
  readonly you: number | null;
  /** The log as it stood when the player came back, so that the board stays put during play. */
  readonly events: readonly GameEvent[];
  readonly lines: readonly Line[];
}

/** What has happened since the player's last move, if that is more than the status says. */
export function Recap({ you, events, lines }: Props): JSX.Element | null {
  const words = useWords();
  const [closedAt, close] = useState(0);
  const missed = sinceLastAct(events, you).flatMap((event) => {
    const line = lines.find(({ seq }) => seq === event.seq);
    return line ? [{ ...line, ordered: 'ply' in event && event.seat === you }] : [];
  });
  if (missed.length < 2 || closedAt === events.length) return null;

  return (
    <section class="card recap small" aria-label={words.recap}>
      <b>{words.recap}</b>
      <button class="button" onClick={() => close(events.length)}>
        {words.close}
      </button>
      <ol tabIndex={0}>
        {missed.map(({ seq, text, ordered }) => (
          <li key={seq}>
            {text} {ordered && <span class="badge">{words.byOrders}</span>}
          </li>
        ))}
      </ol>
    </section>
  );
}
