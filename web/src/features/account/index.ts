export { loadBlocked } from './blocks';
export { VacationNotice } from './vacation';
