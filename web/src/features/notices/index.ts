export { Notices } from './notices';
export { PushOffer } from './push-offer';
