import { useEffect, useState } from 'preact/hooks';
import { api, unwrap } from '../../api/client';
import type { Game, GameEvent } from '../../api/game';
import type { Ruleset } from '../../rulesets/kit/ruleset';
import { useWords } from './words';

/** An event in words. A replay stops at each. */
export interface Line {
  readonly seq: number;
  readonly text: string;
}

export function useLines(
  events: readonly GameEvent[],
  names: readonly string[],
  ruleset: Ruleset,
): Line[] {
  const words = useWords();
  const narrate = ruleset.useNarrator();

  function textOf(event: GameEvent, index: number): string | null {
    switch (event.type) {
      case 'draw-offered':
      case 'draw-withdrawn':
      case 'draw-declined':
        return `${names[event.seat]} ${words.drawEvents[event.type]}`;
      default:
        return narrate(event, names, events[index - 1]);
    }
  }

  return events.flatMap((event, index) => {
    const text = textOf(event, index);
    return text === null ? [] : [{ seq: event.seq, text }];
  });
}

export interface Replay {
  /** The line that was asked for, or `null` at the present. */
  readonly line: Line | null;
  readonly index: number;
  readonly length: number;
  /** The game as it stood then. The one before stays until it has loaded. */
  readonly past: Game | null;
  readonly error: unknown;
  /** The last line is the present. */
  readonly show: (index: number) => void;
}

export function useReplay({ id }: Game, lines: readonly Line[]): Replay {
  const [chosen, choose] = useState<number | null>(null);
  const [past, setPast] = useState<Game | null>(null);
  const [error, setError] = useState<unknown>(null);
  const line = chosen === null ? null : lines[chosen];

  useEffect(() => {
    setError(null);
    if (!line) return setPast(null);
    let wanted = true;
    unwrap(api.GET('/v1/games/{id}', { params: { path: { id }, query: { at: line.seq } } })).then(
      (game) => wanted && setPast(game),
      (failure: unknown) => wanted && setError(failure),
    );
    return () => void (wanted = false);
  }, [line?.seq]);

  return {
    line,
    index: chosen ?? lines.length - 1,
    length: lines.length,
    past: line ? past : null,
    error,
    show: (index) => choose(Math.max(0, index) < lines.length - 1 ? Math.max(0, index) : null),
  };
}
