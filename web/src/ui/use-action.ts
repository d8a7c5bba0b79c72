import { useRef, useState } from 'preact/hooks';
import { spendClick } from '../lib/double-click';

export interface Action {
  /** Does nothing while an earlier run is under way. What `act` throws becomes `error`. */
  readonly run: (act: () => Promise<unknown>) => void;
  readonly busy: boolean;
  readonly error: unknown;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error: unknown }>(IDLE);
  const running = useRef(false);

  async function run(act: () => Promise<unknown>): Promise<void> {
    if (running.current) return;
    running.current = true;
    spendClick();
    setState({ busy: true, error: null });
    try {
      await act();
      setState(IDLE);
    } catch (error) {
      setState({ busy: false, error });
    }
    running.current = false;
  }

  return { ...state, run: (act) => void run(act) };
}

const IDLE = { busy: false, error: null };
