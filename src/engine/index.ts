// What `flotilla/engine` exports. Everything here is promised to keep working, so add with care.

export { cellLabel, cellName, parseCell } from './battleship/cell';
export { randomFleet } from './battleship/random-fleet';
export type { BattleshipMove, BattleshipView, Cell } from './battleship/types';
export { committedDraw, type Random, seedCommitment, seededRandom } from './chance';
export { create, type Proposal } from './create';
export { type Command, decide } from './decide';
export type { GameEvent, GameSettings, LoggedEvent, Result } from './events';
export { evolve, fold } from './evolve';
export { type Game, toMove } from './game';
export type { LadyaMove, LadyaView } from './ladya/types';
export { playMove, startGame } from './offline';
export { Refusal, type RefusalCode } from './refusal';
export type { Sight } from './ruleset';
export { type Move, type PositionView, RULESET_IDS, type RulesetId } from './rulesets';
export type { Seat } from './seat';
export {
  type EventView,
  type GameView,
  type LegalMove,
  legalMoves,
  viewEvent,
  viewGame,
  viewPosition,
} from './view';
