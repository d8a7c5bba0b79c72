import { type Random, randomItem } from '../../kit/rules/chance';
import { FLEET_SIZES, inCanonicalOrder } from './fleet';
import { type Berth, berthsFor, clash } from './placement';
import type { Cell } from './types';

/** For each ship, every berth that it could take on an empty board. */
export type BerthChoices = readonly (readonly Berth[])[];

const FLEET_CHOICES: BerthChoices = FLEET_SIZES.map((size) => berthsFor(size));

/** One try: drops each ship anywhere, and gives up at the first clash. */
export function dropShips(random: Random, choices: BerthChoices): Berth[] | null {
  const dropped = new Array<Berth>(choices.length);
  for (let ship = 0; ship < choices.length; ship++) {
    const berth = randomItem(random, choices[ship]);
    for (let earlier = 0; earlier < ship; earlier++) {
      if (clash(berth, dropped[earlier])) return null;
    }
    dropped[ship] = berth;
  }
  return dropped;
}

/**
 * Uniform over all legal fleets, because a clash starts the whole fleet over. Dropping only the
 * clashing ship again would favour fleets whose large ships leave little room.
 */
export function randomFleet(random: Random, choices: BerthChoices = FLEET_CHOICES): Cell[][] {
  for (;;) {
    const berths = dropShips(random, choices);
    if (berths) return inCanonicalOrder(berths.map((berth) => berth.ship));
  }
}
