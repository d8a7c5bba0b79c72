import { type Random, randomItem } from '../../kit/rules/chance';
import { CELLS } from '../rules/cell';
import type { Cell } from '../rules/types';
import { bestCell, type Chart, fitsWound, openBerths, SIDES } from './target-map';

/** How often a careless player remembers to go on with a wounded ship. */
const ATTENTION = 0.6;

/** Fires anywhere, and usually beside a hit, without minding which way the ship runs. */
export function carelessShot({ unknown, hits }: Chart, random: Random): Cell {
  const besideHit = unknown.filter((cell) => hits.some((hit) => SIDES[hit].includes(cell)));
  return randomItem(random, besideHit.length > 0 && random() < ATTENTION ? besideHit : unknown);
}

/** Fires where most berths overlap, taking each ship as if it were alone on the board. */
export function overlapShot(chart: Chart, random: Random): Cell {
  const overlaps = new Float64Array(CELLS.length);
  for (const berth of openBerths(chart)) {
    if (chart.hits.length > 0 && !fitsWound(chart, berth)) continue;
    const ships = chart.afloat.lastIndexOf(berth.size) - chart.afloat.indexOf(berth.size) + 1;
    for (const deck of berth.ship) overlaps[deck] += ships;
  }
  return bestCell(chart, overlaps, random);
}
