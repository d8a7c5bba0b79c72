export interface Sailor {
  readonly hole: string;
  readonly seat: number;
  readonly awake: boolean;
}

export interface Step {
  readonly from: string;
  readonly to: string;
}

export type Sail = readonly Step[];

const FACES = ['A', 'II', 'III', 'IV'];

const row = (letter: string, length: number): string[] =>
  Array.from({ length }, (_, index) => `${letter}${index + 1}`);

export const HOLES: readonly string[] = [...row('a', 12), ...row('m', 13), ...row('b', 12)];

export const numberOf = (hole: string): number => Number(hole.slice(1));

export function nextHole(seat: number, hole: string): string {
  const [letter, number] = [hole.charAt(0), numberOf(hole)];
  if (letter !== 'm') return number === 1 ? 'm1' : `${letter}${number - 1}`;
  if (number < 13) return `m${number + 1}`;
  return seat === 0 ? 'b12' : 'a12';
}

const ahead = (seat: number, hole: string, distance: number): string =>
  distance === 0 ? hole : ahead(seat, nextHole(seat, hole), distance - 1);

/** The holes that a step goes through, both ends included. */
export const holesOf = (seat: number, { from, to }: Step): string[] =>
  from === to ? [to] : [from, ...holesOf(seat, { from: nextHole(seat, from), to })];

export const afterSteps = (sailors: readonly Sailor[], steps: Sail): readonly Sailor[] =>
  steps.reduce(
    (before, { from, to }) =>
      before
        .filter(({ hole }) => hole !== to)
        .map((sailor) => (sailor.hole === from ? { ...sailor, hole: to, awake: true } : sailor)),
    sailors,
  );

/**
 * Every way to play a throw. The API's `legalMoves` has only one for each resulting position, but a
 * player may start with whichever sailor they like. The server still judges the one they choose.
 */
export function everySail(
  sailors: readonly Sailor[],
  seat: number,
  dice: readonly string[],
): Sail[] {
  const [one = 0, other = 0] = dice.map((face) => FACES.indexOf(face) + 1);
  const crew = sailors.filter((sailor) => sailor.seat === seat);
  const awake = crew.filter((sailor) => sailor.awake).map(({ hole }) => hole);
  const step = (from: string, distance: number): Step => ({
    from,
    to: ahead(seat, from, distance),
  });
  const landsFree = (sail: Sail): boolean =>
    sail.every(
      ({ to }, index) => !afterSteps(crew, sail.slice(0, index)).some(({ hole }) => hole === to),
    );

  const leaps = awake.map((hole) => step(hole, one + other));
  const splits = awake.flatMap((first) =>
    awake
      .filter((second) => second !== first && (one !== other || first < second))
      .map((second) => [step(first, one), step(second, other)]),
  );

  const [sleeper] = crew
    .filter((sailor) => !sailor.awake)
    .sort((a, b) => numberOf(a.hole) - numberOf(b.hole));
  if (sleeper && dice.includes('A')) {
    const wake = step(sleeper.hole, one + other);
    if (landsFree([wake])) leaps.push(wake);
    else splits.push(...awake.map((hole) => [step(sleeper.hole, 1), step(hole, one + other - 1)]));
  }

  return [
    ...leaps.map((leap) => [leap]),
    ...splits.flatMap((split) => [split, [...split].reverse()]),
  ].filter(landsFree);
}

/** The steps that may follow those already taken. None means that the sail is whole. */
export function nextSteps(sails: readonly Sail[], taken: Sail): Step[] {
  const steps = sails
    .filter((sail) => taken.every(({ from, to }, i) => sail[i]?.from === from && sail[i].to === to))
    .flatMap((sail) => sail[taken.length] ?? []);
  return [...new Map(steps.map((step) => [step.from + step.to, step])).values()];
}

/** For each die, whether these steps have spent it. */
export function spentDice(seat: number, dice: readonly string[], taken: Sail): boolean[] {
  const moved = taken.reduce((sum, step) => sum + holesOf(seat, step).length - 1, 0);
  const single = dice.findIndex((face) => FACES.indexOf(face) + 1 === moved);
  return dice.map((_, index) => moved > 0 && (single < 0 || single === index));
}
