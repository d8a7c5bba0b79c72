export { type Block, useBlock } from './use-block';
export { VacationNotice } from './vacation';
