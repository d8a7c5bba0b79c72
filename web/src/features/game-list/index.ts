export { GameList } from './game-list';
