import { CELLS } from '../../engine/battleship/cell';
import { type Cell, MARK } from '../../engine/battleship/types';
import type { Random } from '../../engine/chance';
import { berthOdds } from './berth-odds';
import { bestCell, type Chart, fitsWound, openBerths } from './chart';
import { berthPrior } from './habits';

export const W = { s1: 1, s2: 1, s3: 1, s4: 1, clear: 0, base: 1e6, h1: 1, look: 0, fin: 0 };

export function thriftyShot(chart: Chart, random: Random): Cell {
  const berths = openBerths(chart);
  const odds = berthOdds(berths, chart.afloat, berthPrior(chart, berths));
  const gain = new Float64Array(CELLS.length);
  const waste = new Float64Array(CELLS.length);
  const worth = [0, W.s1, W.s2, W.s3, W.s4];
  const wounded = chart.hits.length > 0;
  berths.forEach((berth, place) => {
    if (wounded && !fitsWound(chart, berth)) return;
    let cleared = 0;
    for (const cell of berth.halo) {
      if (chart.marks[cell] !== MARK.unknown) continue;
      cleared++;
      waste[cell] += odds[place] * (berth.size === 1 ? W.h1 : 1);
    }
    const value = wounded ? (1 + cleared) ** W.fin : worth[berth.size] * (1 + cleared) ** W.clear;
    for (const deck of berth.ship) gain[deck] += odds[place] * value;
  });
  if (wounded) return bestCell(chart, gain, random);
  return bestCell(chart, gain.map((g, cell) => g / (W.base + 1 - Math.exp(-waste[cell]))), random);
}
