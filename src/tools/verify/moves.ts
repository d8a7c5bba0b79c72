import type { Random } from '../../platform/primitives/random';
import { SALT_BYTES } from '../../rulesets/battleship/rules/commitment';
import { hex, list, object, type Published, text } from '../../rulesets/kit/rules/published';
import type { Move, RulesetEvent } from '../../rulesets/rules';

/** A move as its player made it, and the private randomness that the server used for it. */
interface MoveMade {
  readonly move: Move;
  readonly random?: Random;
}

/** How to get from an event back to its move: `null` for one that no player makes. */
type MoveReader = ((event: Published) => MoveMade) | null;

/** Gives the engine back the bytes that it once drew, so that it draws the same seed or salt. */
export function redrawing(drawn: string): Random {
  const bytes = Buffer.from(drawn, 'hex');
  let next = 0;
  return () => bytes[next++] / 256;
}

/** The compiler asks for an entry for each event of each ruleset. */
export const MOVE_READERS: Readonly<Record<RulesetEvent['type'], MoveReader>> = {
  'fleet-placed': ({ ships, salt }) => ({
    move: {
      type: 'place-fleet',
      ships: list(ships, 'ships').map((ship) =>
        list(ship, 'ship').map((cell) => text(cell, 'cell')),
      ),
    },
    random: redrawing(hex(salt, 'salt', SALT_BYTES)),
  }),
  'coin-tossed': null,
  'shot-fired': ({ cell }) => ({ move: { type: 'shot', cell: text(cell, 'cell') } }),

  'opening-thrown': null,
  'dice-thrown': null,
  passed: null,
  sailed: ({ steps }) => ({
    move: {
      type: 'sail',
      steps: list(steps, 'steps').map((step) => {
        const { from, to } = object(step, 'step');
        return { from: text(from, 'from'), to: text(to, 'to') };
      }),
    },
  }),
};
