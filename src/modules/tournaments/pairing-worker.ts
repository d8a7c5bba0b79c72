export { nextRound as default } from './rules/rounds';
