import type { Random } from '../../../platform/primitives/random';
import { CELLS } from '../rules/cell';
import type { Cell } from '../rules/types';
import { placementPrior } from './habits';
import { placementOdds } from './placement-odds';
import { shotOptions, stageOf } from './shot-features';
import { SHOT_WEIGHTS } from './shot-weights';
import { bestCell, openPlacements, type TargetMap } from './target-map';
import { weighted } from './weighted';

/**
 * Weighs the chance of a hit against the chance of a wasted miss. A miss in open water is a cell
 * that the search for the boats would have needed anyway, but a miss beside a ship would have been
 * marked safe for nothing when that ship sank.
 */
export function weightedShot(targets: TargetMap, random: Random): Cell {
  const placements = openPlacements(targets);
  const odds = placementOdds(placements, targets.afloat, placementPrior(targets, placements));
  const weights = SHOT_WEIGHTS[stageOf(targets)];
  const scores = new Float64Array(CELLS.length);
  for (const { cell, features } of shotOptions(targets, placements, odds)) {
    scores[cell] = Math.exp(weighted(weights, features));
  }
  return bestCell(targets, scores, random);
}
