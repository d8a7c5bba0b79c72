import { api, unwrap } from '../../api/client';
import type { Game, Move } from '../../api/game';
import { Store, useStore } from '../../lib/store';
import type { TableProps } from '../../rulesets/kit/ruleset';
import { useAction } from '../../ui/use-action';
import type { LiveGame } from './use-game';

/** By game. A move goes on being sent when the player leaves its page and comes back. */
const underWay = new Store<Partial<Record<string, Move>>>({});

/** Sends one move at a time, for the ply that the player sees. */
export function useMove(
  { id, ply }: Game,
  { learn, reload }: Pick<LiveGame, 'learn' | 'reload'>,
): Pick<TableProps, 'play' | 'sending'> & { readonly error: unknown } {
  const { run, error } = useAction();
  const sending = useStore(underWay)[id] ?? null;

  async function send(move: Move): Promise<void> {
    underWay.set({ ...underWay.get(), [id]: move });
    try {
      const request = { params: { path: { id } }, body: { ...move, ply } };
      const reply = await unwrap(api.POST('/v1/games/{id}/moves', request));
      learn(reply.game, reply.events);
    } catch (refusal) {
      reload();
      throw refusal;
    } finally {
      underWay.set({ ...underWay.get(), [id]: undefined });
    }
  }

  return { play: (move) => run(() => send(move)), sending, error };
}
