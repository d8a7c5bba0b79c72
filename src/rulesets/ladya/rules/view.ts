import { HOLE_NAMES, isAwake, ownerAt } from './board';
import type { LadyaEvent, LadyaEventView, LadyaPosition, LadyaView, SailorView } from './types';

export function view({ board, dice }: LadyaPosition): LadyaView {
  const sailors: SailorView[] = [];
  HOLE_NAMES.forEach((name, hole) => {
    const seat = ownerAt(board, hole);
    if (seat !== null) sailors.push({ hole: name, seat, awake: isAwake(board, hole) });
  });
  return { ruleset: 'ladya', dice, sailors };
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
