import { type Random, randomItem } from '../../../platform/primitives/random';
import { FLEET_SIZES, inCanonicalOrder } from './fleet';
import { clash, type Placement, placementsFor } from './placement';
import type { Cell } from './types';

/** For each ship, every placement that it could take on an empty board. */
export type PlacementChoices = readonly (readonly Placement[])[];

/** Ships of one size share a list, so that all of them fit in the processor's cache. */
const BY_SIZE = [1, 2, 3, 4].map((size) => placementsFor(size));
const FLEET_CHOICES: PlacementChoices = FLEET_SIZES.map((size) => BY_SIZE[size - 1]);

/** One try: drops each ship anywhere, and gives up at the first clash. */
export function dropShips(random: Random, choices: PlacementChoices): Placement[] | null {
  const dropped = new Array<Placement>(choices.length);
  for (let ship = 0; ship < choices.length; ship++) {
    const placement = randomItem(random, choices[ship]);
    for (let earlier = 0; earlier < ship; earlier++) {
      if (clash(placement, dropped[earlier])) return null;
    }
    dropped[ship] = placement;
  }
  return dropped;
}

/**
 * Uniform over all legal fleets, because a clash starts the whole fleet over. Dropping only the
 * clashing ship again would favour fleets whose large ships leave little room.
 */
export function randomFleet(random: Random, choices: PlacementChoices = FLEET_CHOICES): Cell[][] {
  for (;;) {
    const placements = dropShips(random, choices);
    if (placements) return inCanonicalOrder(placements.map((placement) => placement.ship));
  }
}
