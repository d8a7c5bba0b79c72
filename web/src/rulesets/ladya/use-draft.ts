import { useState } from 'preact/hooks';
import { nextSteps, type Sail, type Step } from './sails';

/** A sail that is being put together. */
export interface Draft {
  readonly taken: Sail;
  readonly movable: readonly string[];
  readonly picked: string | null;
  /** Whether the player has picked a sailor. One that alone can move is picked for them. */
  readonly chosen: boolean;
  readonly targets: readonly Step[];
  readonly whole: boolean;
  /** The last hole that was pressed, if nothing could be done with it. */
  readonly refused: string | null;
  readonly press: (hole: string) => void;
  readonly undo: (() => void) | null;
}

interface Choices {
  readonly ply: number;
  readonly taken: Sail;
  readonly chosen?: string;
  readonly refused?: string;
}

/**
 * `sails` is empty when it is not the viewer's turn. A new `ply` starts a new draft. One that is
 * `locked` cannot be changed.
 */
export function useDraft(sails: readonly Sail[], ply: number, locked: boolean): Draft {
  const blank: Choices = { ply, taken: [] };
  const [kept, keep] = useState(blank);
  const { taken, chosen, refused = null } = kept.ply === ply && sails.length > 0 ? kept : blank;

  const steps = nextSteps(sails, taken);
  const movable = [...new Set(steps.map(({ from }) => from))];
  const picked = chosen ?? (movable.length === 1 ? movable[0] : null);
  const targets = steps.filter(({ from }) => from === picked);

  function press(hole: string): void {
    if (locked || steps.length === 0) return;
    const step = targets.find(({ to }) => to === hole);
    if (step) keep({ ply, taken: [...taken, step] });
    else if (!movable.includes(hole)) keep({ ply, taken, chosen, refused: hole });
    else keep({ ply, taken, chosen: hole === chosen ? undefined : hole });
  }

  const undo = (): void => keep({ ply, taken: chosen ? taken : taken.slice(0, -1) });

  return {
    taken,
    movable,
    picked,
    chosen: chosen !== undefined,
    targets,
    whole: taken.length > 0 && steps.length === 0,
    refused,
    press,
    undo: !locked && (chosen || taken.length > 0) ? undo : null,
  };
}
