import { type Random, randomItem } from '../../../platform/primitives/random';
import { FLEET_SIZES, inCanonicalOrder } from './fleet';
import { type Placement, placementsFor } from './placement';
import type { Cell } from './types';

/** For each ship, every placement that it could take on an empty board. */
export type PlacementChoices = readonly (readonly Placement[])[];

/** Ships of one size share a list, so that all of them fit in the processor's cache. */
const BY_SIZE = [1, 2, 3, 4].map((size) => placementsFor(size));
const FLEET_CHOICES: PlacementChoices = FLEET_SIZES.map((size) => BY_SIZE[size - 1]);

/** One try: drops each ship anywhere, and gives up at the first clash. */
export function dropShips(random: Random, choices: PlacementChoices): Placement[] | null {
  const dropped = new Array<Placement>(choices.length);
  // The four words of all zones so far. A fleet takes thousands of tries, and an array is slower.
  let a = 0,
    b = 0,
    c = 0,
    d = 0;
  for (let ship = 0; ship < choices.length; ship++) {
    const { decks, zone } = (dropped[ship] = randomItem(random, choices[ship]));
    if ((decks[0] & a) | (decks[1] & b) | (decks[2] & c) | (decks[3] & d)) return null;
    a |= zone[0];
    b |= zone[1];
    c |= zone[2];
    d |= zone[3];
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
