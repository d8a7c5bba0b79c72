import type { Schemas } from './client';

type Game = Schemas['Game'];

export const isMyTurn = ({ you, toMove }: Game): boolean => you !== null && toMove.includes(you);

/** In an active game, the viewer's clock if they are to move, or else the mover's. */
export const clockToWatch = ({ you, toMove, clocks }: Game): Game['clocks'][number] =>
  clocks[toMove.find((seat) => seat === you) ?? toMove[0]];
