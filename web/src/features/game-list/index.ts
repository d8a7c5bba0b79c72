export { GameList } from './game-list';
export { SeatButtons } from './seat-buttons';
