// For `Table.play`: steering Ladya to one sailor each, where a draw is allowed.

export const isDuel = ({ state }) =>
  state.sailors
    .map(({ seat }) => seat)
    .sort()
    .join() === '0,1';

/** Captures when it can, but never the last sailor if it has a choice. */
export function towardsDuel(moves, game) {
  const enemies = game.state.sailors.filter((sailor) => sailor.seat !== game.toMove[0]);
  const captures = ({ steps }) =>
    steps.filter(({ to }) => enemies.some(({ hole }) => hole === to)).length;
  const worth = (move) => (captures(move) === enemies.length ? -1 : captures(move));
  return moves.toSorted((a, b) => worth(b) - worth(a))[0];
}
