import type { Random } from '../../../platform/primitives/random';
import { CELLS } from '../rules/cell';
import { type Cell, MARK } from '../rules/types';
import { placementPrior } from './habits';
import { placementOdds } from './placement-odds';
import {
  bestCell,
  fitsWound,
  type MappedPlacement,
  openPlacements,
  SIDES,
  type TargetMap,
} from './target-map';

/** Tuned on simulated games against uniform fleets. */
const WEIGHTS = {
  /** What finding a large ship is worth, in boats. */
  largeShip: 1.5,
  /** Against a cell, for each large ship and each boat that is expected to lie next to it. */
  besideLargeShip: 2.1,
  besideBoat: 1.7,
  /** For a cell, for each unknown cell that shares a side with it, and for lying on the edge. */
  unknownSide: 0.17,
  edge: 0.1,
  /** Among a wounded ship's placements, favours those with few unknown cells around them. */
  snugness: { offset: 3, power: 2 },
};

const countUnknown = ({ marks }: TargetMap, cells: readonly Cell[]): number =>
  cells.reduce((count, cell) => count + (marks[cell] === MARK.unknown ? 1 : 0), 0);

function huntingScores(
  targets: TargetMap,
  placements: readonly MappedPlacement[],
  odds: Float64Array,
): Float64Array {
  const scores = new Float64Array(CELLS.length);
  const waste = new Float64Array(CELLS.length);
  placements.forEach(({ size, ship, halo }, place) => {
    const worth = size > 1 ? WEIGHTS.largeShip : 1;
    const penalty = size > 1 ? WEIGHTS.besideLargeShip : WEIGHTS.besideBoat;
    for (const deck of ship) scores[deck] += odds[place] * worth;
    for (const cell of halo) waste[cell] += odds[place] * penalty;
  });
  for (const cell of targets.unknown) {
    const openness = WEIGHTS.unknownSide * countUnknown(targets, SIDES[cell]);
    const edge = SIDES[cell].length < 4 ? WEIGHTS.edge : 0;
    scores[cell] *= Math.exp(openness + edge - waste[cell]);
  }
  return scores;
}

function finishingScores(
  targets: TargetMap,
  placements: readonly MappedPlacement[],
  odds: Float64Array,
): Float64Array {
  const { offset, power } = WEIGHTS.snugness;
  const scores = new Float64Array(CELLS.length);
  placements.forEach((placement, place) => {
    if (!fitsWound(targets, placement)) return;
    const weight = odds[place] / (offset + countUnknown(targets, placement.halo)) ** power;
    for (const deck of placement.ship) scores[deck] += weight;
  });
  return scores;
}

/**
 * Weighs the chance of a hit against the chance of a wasted miss. A miss in open water is a cell
 * that the search for the boats would have needed anyway, but a miss beside a ship would have been
 * marked safe for nothing when that ship sank.
 */
export function weightedShot(targets: TargetMap, random: Random): Cell {
  const placements = openPlacements(targets);
  const odds = placementOdds(placements, targets.afloat, placementPrior(targets, placements));
  const score = targets.hits.length > 0 ? finishingScores : huntingScores;
  return bestCell(targets, score(targets, placements, odds), random);
}
