import { fleetGraph, WATER } from './fleet-graph';
import { PLACEMENTS, shipsBySize, SLOTS, type TargetMap } from './target-map';

/** Making a node takes about as long as counting this many parts of the fleet at it. */
const NODE_WORK = 30;

/**
 * The exact chance of each of `PLACEMENTS`, by counting the paths of the fleet graph that lay just
 * the ships afloat. `null` if that is more than `mostWork`, in nodes times parts of the fleet.
 */
export function countedOdds(targets: TargetMap, mostWork = Infinity): Float64Array | null {
  // A part of the fleet is a number with one digit for each size: how many ships of it there are.
  const ships = shipsBySize(targets);
  const units = [0, 1];
  for (let size = 1; size < SLOTS; size++) units.push(units[size] * (ships[size] + 1));
  const parts = units[SLOTS];
  const graph = fleetGraph(targets, mostWork / (parts + NODE_WORK));
  if (!graph) return null;
  const { nodes, last, from, to, laid } = graph;

  // For each size, the parts that have such a ship. Water is size 0, and takes nothing from any.
  const everyPart = Int32Array.from({ length: parts }, (_, part) => part);
  const partsWith = Array.from(ships, (count, size) =>
    everyPart.filter((part) => size === 0 || Math.floor(part / units[size]) % (count + 1) > 0),
  );
  const sizeAt = (edge: number): number => (laid[edge] === WATER ? 0 : PLACEMENTS[laid[edge]].size);

  // At [node, part]: the ways to lay that part from here on.
  const backward = new Float64Array(nodes * parts);
  backward[last * parts] = 1;
  for (let edge = from.length - 1; edge >= 0; edge--) {
    const size = sizeAt(edge);
    const able = partsWith[size];
    const here = from[edge] * parts;
    const there = to[edge] * parts - units[size];
    for (let at = 0; at < able.length; at++)
      backward[here + able[at]] += backward[there + able[at]];
  }

  // At [node, part]: the ways to come here with that part still to lay.
  const forward = new Float64Array(nodes * parts);
  forward[parts - 1] = 1;
  const fleets = new Float64Array(PLACEMENTS.length);
  for (let edge = 0; edge < from.length; edge++) {
    const size = sizeAt(edge);
    const able = partsWith[size];
    const here = from[edge] * parts;
    const there = to[edge] * parts - units[size];
    let through = 0;
    for (let at = 0; at < able.length; at++) {
      const ways = forward[here + able[at]];
      forward[there + able[at]] += ways;
      through += ways * backward[there + able[at]];
    }
    if (size > 0) fleets[laid[edge]] += through;
  }
  return fleets.map((count) => count / backward[parts - 1]);
}
