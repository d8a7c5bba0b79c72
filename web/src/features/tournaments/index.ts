export { Places } from './places';
export { TournamentLink } from './tournament-link';
