import type { Schemas } from './client';

export type Game = Schemas['Game'];
export type GameEvent = Schemas['Event'];
export type Move = Schemas['Move'];
export type RulesetId = Schemas['RulesetId'];
export type Reason = NonNullable<Game['result']>['reason'];
export type Seat = Schemas['Seat'];
export type Stats = Schemas['Stats'];
export type Review = Schemas['Review'];
export type ReviewedMove = Schemas['ReviewedMove'];
export type Candidate = Schemas['Candidate'];

export const isMyTurn = ({ you, toMove }: Game): boolean => you !== null && toMove.includes(you);

/** In an active game, the viewer's clock if they are to move, or else the mover's. */
export const clockToWatch = ({ you, toMove, clocks }: Game): Game['clocks'][number] =>
  clocks[toMove.find((seat) => seat === you) ?? toMove[0]];
