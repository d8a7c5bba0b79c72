import { ASLEEP, AWAKE, EMPTY, HOLE_NAMES, holeNamed, isAwake, ownerAt } from './board';
import type {
  Board,
  LadyaEvent,
  LadyaEventView,
  LadyaPosition,
  LadyaView,
  SailorView,
} from './types';

export function view({ board, dice }: LadyaPosition): LadyaView {
  return { ruleset: 'ladya', dice, sailors: sailorsOf(board) };
}

export function sailorsOf(board: Board): SailorView[] {
  const sailors: SailorView[] = [];
  HOLE_NAMES.forEach((name, hole) => {
    const seat = ownerAt(board, hole);
    if (seat !== null) sailors.push({ hole: name, seat, awake: isAwake(board, hole) });
  });
  return sailors;
}

/** The board that a view's sailors stand for. */
export function boardOf(sailors: readonly SailorView[]): Board {
  const holes = HOLE_NAMES.map(() => EMPTY);
  for (const { hole, seat, awake } of sailors) {
    holes[holeNamed(hole)] = (awake ? AWAKE : ASLEEP)[seat];
  }
  return holes.join('');
}

export function viewEvent(event: LadyaEvent): LadyaEventView {
  switch (event.type) {
    case 'opening-thrown':
      return { type: event.type, dice: event.dice };
    case 'dice-thrown':
      return { type: event.type, seat: event.seat, dice: event.dice };
    case 'sailed':
      return {
        type: event.type,
        seat: event.seat,
        ply: event.ply,
        dice: event.dice,
        steps: event.steps.map(({ from, to, woke, captured }) => ({ from, to, woke, captured })),
      };
    case 'passed':
      return { type: event.type, seat: event.seat };
  }
}
