export { VacationNotice } from './vacation';
