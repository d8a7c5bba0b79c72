import { CELLS, columnOf, rowOf } from '../rules/cell';
import { cellsAround } from '../rules/placement';
import { type Cell, MARK } from '../rules/types';
import { fitsWound, type MappedPlacement, SIDES, type TargetMap } from './target-map';

/** The stages of a game. Each has shot weights of its own. */
export const STAGES = ['wounded', 'manyLarge', 'fewLarge', 'onlyLarge', 'onlyBoats'] as const;
export type Stage = (typeof STAGES)[number];

export function stageOf({ hits, afloat }: TargetMap): Stage {
  if (hits.length > 0) return 'wounded';
  if (afloat[0] === 1) return 'onlyBoats';
  if (!afloat.includes(1)) return 'onlyLarge';
  return afloat[2] > 1 ? 'manyLarge' : 'fewLarge';
}

/** What is known of a shot at one cell. */
export interface ShotOption {
  readonly cell: Cell;
  /** The chances that it hits, and that it sinks a ship. */
  readonly hit: number;
  readonly sinking: number;
  /** In the order of `SHOT_WEIGHTS`, which must be learned again if these change. */
  readonly features: readonly number[];
}

/** A chance below this is only the rounding of a placement that is ruled out. */
const LEAST_CHANCE = 1e-4;

const AROUND = CELLS.map((cell) => cellsAround([cell]));
const COLOURS = CELLS.map((cell) => ((rowOf(cell) + columnOf(cell)) % 2) * 2 - 1);

function sumOver(values: readonly number[], cells: readonly Cell[]): number {
  let sum = 0;
  for (let at = 0; at < cells.length; at++) sum += values[cells[at]];
  return sum;
}

const perCell = (): number[] => new Array<number>(CELLS.length).fill(0);

/** While a ship is wounded, only its placements count, and one of them is certain. */
function inPlay(
  targets: TargetMap,
  placements: readonly MappedPlacement[],
  odds: Float64Array,
): Float64Array {
  if (targets.hits.length === 0) return odds;
  const fitting = odds.map((chance, place) => (fitsWound(targets, placements[place]) ? chance : 0));
  const total = fitting.reduce((sum, chance) => sum + chance);
  return fitting.map((chance) => chance / total);
}

/** The cells that might hit, by the odds of the open placements. After a hit, only those beside it. */
export function shotOptions(
  targets: TargetMap,
  placements: readonly MappedPlacement[],
  placementOdds: Float64Array,
): ShotOption[] {
  const odds = inPlay(targets, placements, placementOdds);
  const unknown = targets.marks.map((mark) => Number(mark === MARK.unknown));

  // The chance of a ship in each cell by its size, and the ships that are expected to touch it.
  const [boat, two, three, four, large, sinking, besideLarge, besideBoat] = Array.from(
    { length: 8 },
    perCell,
  );
  const bySize = [boat, two, three, four];
  for (let place = 0; place < placements.length; place++) {
    const chance = odds[place];
    if (chance === 0) continue;
    const { size, ship, halo } = placements[place];
    const beside = size > 1 ? besideLarge : besideBoat;
    for (const cell of halo) beside[cell] += chance;
    for (const deck of ship) {
      bySize[size - 1][deck] += chance;
      if (size > 1) large[deck] += chance;
      if (size === targets.hits.length + 1) sinking[deck] += chance;
    }
  }

  // Over the large ships through each cell: the unknown cells that sinking one would clear, how well
  // its other decks would serve to find it, and the share of their chance that a miss here takes.
  const [cleared, elsewhere, spoiled] = Array.from({ length: 3 }, perCell);
  for (let place = 0; place < placements.length; place++) {
    const chance = odds[place];
    const { size, ship, halo } = placements[place];
    if (chance === 0 || size === 1) continue;
    const around = sumOver(unknown, halo);
    const found = sumOver(large, ship);
    let shares = 0;
    for (const deck of ship) shares += chance / large[deck];
    for (const deck of ship) {
      cleared[deck] += chance * around;
      elsewhere[deck] += (chance * (found - large[deck])) / (size - 1);
      spoiled[deck] += shares - chance / large[deck];
    }
  }

  // Every large ship lies on both colours of a chessboard, so searching the rarer one is enough.
  const searched = targets.unknown.filter((cell) => large[cell] > LEAST_CHANCE);
  const commoner = sumOver(COLOURS, searched) / Math.max(searched.length, 1);

  const { hits } = targets;
  const cells = targets.unknown.filter(
    (cell) =>
      boat[cell] + large[cell] > LEAST_CHANCE &&
      (hits.length === 0 || hits.some((hit) => SIDES[hit].includes(cell))),
  );
  return cells.map((cell) => {
    const hit = boat[cell] + large[cell];
    const sides = sumOver(unknown, SIDES[cell]);
    const around = sumOver(unknown, AROUND[cell]);
    const beside = besideLarge[cell] + besideBoat[cell];
    const features = [
      Math.log(hit),
      boat[cell],
      two[cell],
      three[cell],
      four[cell],
      besideLarge[cell],
      besideBoat[cell],
      beside * beside,
      beside * hit,
      sides / 4,
      (around - sides) / 4,
      (boat[cell] * around) / 4,
      cleared[cell] / 10,
      elsewhere[cell],
      spoiled[cell] / 4,
      commoner * COLOURS[cell],
      besideBoat[cell] * boat[cell],
      large[cell] / hit,
    ];
    return { cell, hit, sinking: sinking[cell], features };
  });
}
