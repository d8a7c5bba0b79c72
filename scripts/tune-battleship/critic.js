const { CELLS } = require('../../dist/rulesets/battleship/rules/cell');
const { cellsAround } = require('../../dist/rulesets/battleship/rules/placement');
const { MARK } = require('../../dist/rulesets/battleship/rules/types');
const { fitsWound, shipsBySize } = require('../../dist/rulesets/battleship/bots/target-map');

const UNITS = 32;
const INPUTS = 28;
const AROUND = CELLS.map((cell) => cellsAround([cell]));

/** A position in a few numbers near 1. The placements and their odds are from a shot earlier. */
function summarize(targets, { placements, odds }) {
  const { marks, unknown, hits } = targets;
  const open = marks.map((mark) => Number(mark === MARK.unknown || mark === MARK.hit));
  const countOpen = (cells) => {
    let count = 0;
    for (const cell of cells) count += open[cell];
    return count;
  };
  const ships = shipsBySize(targets);
  const [room, mass, halos] = [0, 1, 2].map(() => new Float64Array(ships.length));
  const reached = new Uint8Array(CELLS.length);
  const wound = {
    placements: 0,
    weight: 0,
    size: 0,
    halo: 0,
    bySize: new Float64Array(ships.length),
  };
  placements.forEach((placement, place) => {
    const { size, ship, halo } = placement;
    if (!ships[size] || countOpen(ship) < size) return;
    const [weight, around] = [odds[place], countOpen(halo)];
    room[size]++;
    mass[size] += weight;
    halos[size] += weight * around;
    if (size > 1) for (const deck of ship) reached[deck] = 1;
    if (hits.length === 0 || !fitsWound(targets, placement)) return;
    wound.placements++;
    wound.weight += weight;
    wound.size += weight * size;
    wound.halo += weight * around;
    wound.bySize[size] += weight;
  });
  const woundHalo = wound.halo / (wound.weight || 1);
  // The cells that the sinkings to come will mark, and the decks themselves.
  const spared = ships
    .map((_, size) => size)
    .reduce((sum, size) => {
      const unwounded = ships[size] - wound.bySize[size] / (wound.weight || 1);
      return sum + ships[size] * size + (unwounded * halos[size]) / (mass[size] || 1);
    }, woundHalo - hits.length);
  let [crowding, reach] = [0, 0];
  for (const cell of unknown) {
    crowding += countOpen(AROUND[cell]);
    reach += reached[cell];
  }
  const water = unknown.length / 50;
  const boats = ships[1];
  return [
    1,
    water,
    (water * boats) / (boats + 1),
    Number(boats === 0),
    boats / 2,
    ...[2, 3, 4].flatMap((size) => [ships[size] / 2, room[size] / 80, Math.sqrt(room[size]) / 8]),
    reach / 50,
    crowding / 300,
    crowding / (unknown.length || 1) / 4,
    (crowding / (unknown.length || 1) / 12) * boats,
    ships[2] + ships[3] + ships[4] === 0 ? 1 : 0,
    Math.min(hits.length, 1),
    hits.length / 2,
    wound.placements / 8,
    Number(wound.placements === 1),
    wound.size / (wound.weight || 1) / 3,
    woundHalo / 8,
    spared / 50,
    ((water - spared / 50) * boats) / (boats + 1),
    ((spared / 100) * (spared / 100)) / (water || 1),
  ];
}

/** The misses still to come, by a network with one hidden layer that learns as it goes. */
class Critic {
  constructor(random) {
    this.hidden = Float64Array.from({ length: UNITS * INPUTS }, () => (random() - 0.5) * 0.6);
    this.output = Float64Array.from({ length: UNITS }, () => random() - 0.5);
    this.direct = new Float64Array(INPUTS);
    this.units = new Float64Array(UNITS);
  }

  misses(inputs) {
    const { hidden, output, direct, units } = this;
    let misses = 0;
    for (let input = 0; input < INPUTS; input++) misses += direct[input] * inputs[input];
    for (let unit = 0; unit < UNITS; unit++) {
      let sum = 0;
      for (let input = 0; input < INPUTS; input++)
        sum += hidden[unit * INPUTS + input] * inputs[input];
      units[unit] = sum / (1 + Math.abs(sum));
      misses += output[unit] * units[unit];
    }
    return misses;
  }

  learn(inputs, target, rate) {
    const { hidden, output, direct, units } = this;
    const step = rate * (target - this.misses(inputs));
    for (let input = 0; input < INPUTS; input++) direct[input] += step * inputs[input];
    for (let unit = 0; unit < UNITS; unit++) {
      const back = step * output[unit] * (1 - Math.abs(units[unit])) ** 2;
      output[unit] += step * units[unit];
      for (let input = 0; input < INPUTS; input++)
        hidden[unit * INPUTS + input] += back * inputs[input];
    }
  }
}

module.exports = { Critic, summarize };
