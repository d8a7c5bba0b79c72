import { type Random, randomItem } from '../../../platform/primitives/random';
import { CELLS } from '../rules/cell';
import type { Cell } from '../rules/types';
import { bestCell, fitsWound, openPlacements, SIDES, type TargetMap } from './target-map';

/** How often a careless player remembers to go on with a wounded ship. */
const ATTENTION = 0.6;

/** Fires anywhere, and usually beside a hit, without minding which way the ship runs. */
export function carelessShot({ unknown, hits }: TargetMap, random: Random): Cell {
  const besideHit = unknown.filter((cell) => hits.some((hit) => SIDES[hit].includes(cell)));
  return randomItem(random, besideHit.length > 0 && random() < ATTENTION ? besideHit : unknown);
}

/** Fires where most placements overlap, taking each ship as if it were alone on the board. */
export function overlapShot(targets: TargetMap, random: Random): Cell {
  const overlaps = new Float64Array(CELLS.length);
  for (const placement of openPlacements(targets)) {
    if (targets.hits.length > 0 && !fitsWound(targets, placement)) continue;
    const ships =
      targets.afloat.lastIndexOf(placement.size) - targets.afloat.indexOf(placement.size) + 1;
    for (const deck of placement.ship) overlaps[deck] += ships;
  }
  return bestCell(targets, overlaps, random);
}
