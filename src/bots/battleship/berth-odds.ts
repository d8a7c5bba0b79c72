import { clash } from '../../engine/battleship/berth';
import { BERTHS, type ChartedBerth } from './chart';

const ROUNDS = 3;
/** Sizes index arrays directly, so slot 0 goes unused. */
const SLOTS = 5;
/** Keeps a berth that seems ruled out from dividing by zero. */
const LEAST_ROOM = 1e-6;

/** For each berth, the berths that it clashes with, itself included. */
const CLASHES: readonly Uint16Array[] = BERTHS.map((berth) =>
  Uint16Array.from(
    BERTHS.filter((other) => clash(berth, other)),
    ({ id }) => id,
  ),
);

/** Each open berth's rivals, by their place in `berths`: one list after another, up to `ends`. */
function clashesAmong(berths: readonly ChartedBerth[]): { rivals: Uint16Array; ends: Int32Array } {
  const places = new Int16Array(BERTHS.length).fill(-1);
  let most = 0;
  berths.forEach(({ id }, place) => {
    places[id] = place;
    most += CLASHES[id].length;
  });
  const rivals = new Uint16Array(most);
  const ends = new Int32Array(berths.length);
  let count = 0;
  for (let place = 0; place < berths.length; place++) {
    const clashes = CLASHES[berths[place].id];
    for (let each = 0; each < clashes.length; each++) {
      const rival = places[clashes[each]];
      if (rival >= 0) rivals[count++] = rival;
    }
    ends[place] = count;
  }
  return { rivals, ends };
}

/**
 * The chance that each of the open berths holds a ship, by belief propagation. Every ship tells
 * every other how likely it is to leave each berth free; ships of one size say the same.
 */
export function berthOdds(
  berths: readonly ChartedBerth[],
  afloat: readonly number[],
  prior: Float64Array,
): Float64Array {
  const ships = new Uint8Array(SLOTS);
  for (const size of afloat) ships[size]++;
  const sizes = new Uint8Array(berths.length);
  berths.forEach(({ size }, place) => (sizes[place] = size));
  const { rivals, ends } = clashesAmong(berths);

  const belief = prior.slice();
  // At [berth, size]: the chance that one ship of that size leaves the berth free.
  const room = new Float64Array(berths.length * SLOTS).fill(1);
  // At [size, berth]: the belief in the berth, leaving out what one ship of that size said.
  const cavity = new Float64Array(SLOTS * berths.length);
  const totals = new Float64Array(SLOTS * SLOTS);
  const blocked = new Float64Array(SLOTS);

  for (let round = 0; round < ROUNDS; round++) {
    totals.fill(0);
    for (let place = 0; place < berths.length; place++) {
      for (let size = 1; size < SLOTS; size++) {
        const weight = belief[place] / room[place * SLOTS + size];
        cavity[size * berths.length + place] = weight;
        totals[size * SLOTS + sizes[place]] += weight;
      }
    }
    for (let place = 0, each = 0; place < berths.length; place++) {
      const own = sizes[place];
      const row = own * berths.length;
      for (const end = ends[place]; each < end; each++) {
        blocked[sizes[rivals[each]]] += cavity[row + rivals[each]];
      }
      belief[place] = prior[place];
      for (let size = 1; size < SLOTS; size++) {
        const others = ships[size] - (size === own ? 1 : 0);
        if (others > 0) {
          const free = Math.max(1 - blocked[size] / totals[own * SLOTS + size], LEAST_ROOM);
          room[place * SLOTS + size] = free;
          for (let other = 0; other < others; other++) belief[place] *= free;
        }
        blocked[size] = 0;
      }
    }
  }

  totals.fill(0);
  for (let place = 0; place < berths.length; place++) totals[sizes[place]] += belief[place];
  return belief.map((weight, place) => (weight * ships[sizes[place]]) / totals[sizes[place]]);
}
