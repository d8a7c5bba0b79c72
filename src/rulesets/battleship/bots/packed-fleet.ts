import { type Random, randomItem } from '../../kit/rules/chance';
import { CELLS } from '../rules/cell';
import { FLEET_SIZES, inCanonicalOrder } from '../rules/fleet';
import { clash } from '../rules/placement';
import { dropShips } from '../rules/random-fleet';
import type { Cell } from '../rules/types';
import { BERTHS, type ChartedBerth } from './target-map';

const LARGE_SIZES = FLEET_SIZES.filter((size) => size > 1);
const BOATS = FLEET_SIZES.length - LARGE_SIZES.length;
const SWEEPS = 6;
/** Each cell of open water that a berth takes divides its chance by a factor in this range. */
const THRIFT = { least: 2, most: 5 };

const freeBerths = (size: number, placed: readonly ChartedBerth[]): ChartedBerth[] =>
  BERTHS.filter((berth) => berth.size === size && !placed.some((other) => clash(berth, other)));

function snugBerth(
  size: number,
  placed: readonly ChartedBerth[],
  thrift: number,
  random: Random,
): ChartedBerth {
  const taken = new Uint8Array(CELLS.length);
  for (const { halo } of placed) for (const cell of halo) taken[cell] = 1;
  const berths = freeBerths(size, placed);
  const weights = berths.map(({ halo }) => thrift ** -halo.filter((cell) => !taken[cell]).length);
  let left = random() * weights.reduce((sum, weight) => sum + weight);
  return berths.find((_, place) => (left -= weights[place]) < 0) ?? randomItem(random, berths);
}

/**
 * The large ships share their halos with each other and with the edge, so that sinking them clears
 * little. The boats lie anywhere in the wide water that is left.
 */
export function packedFleet(random: Random): Cell[][] {
  const thrift = THRIFT.least + random() * (THRIFT.most - THRIFT.least);
  let large: ChartedBerth[] = [];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const size of LARGE_SIZES) {
      // Once all are down, the ship that has lain longest is lifted and placed again.
      if (sweep > 0) large = large.slice(1);
      large.push(snugBerth(size, large, thrift, random));
    }
  }
  const water = freeBerths(1, large);
  const boats = dropShips(random, new Array<ChartedBerth[]>(BOATS).fill(water));
  if (!boats) return packedFleet(random);
  return inCanonicalOrder([...large, ...boats].map(({ ship }) => ship));
}
