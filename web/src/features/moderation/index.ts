export { AnnulGame } from './annul';
export { memberHref } from './links';
