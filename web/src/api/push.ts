import { deviceName, IS_IOS } from '../lib/device';
import { serviceWorker } from '../lib/service-worker';
import { keptStore, useStore } from '../lib/store';
import { BASE_PATH } from './base-path';
import { api, unwrap } from './client';
import { onReconnection } from './connection';
import { type Session, session } from './session';
import { closeNotices, setBadge } from './shown-notices';

/** Why this browser cannot be sent pushes. */
export type Obstacle = 'insecure' | 'notInstalled' | 'unsupported' | 'denied' | 'noService';

export class PushError extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(obstacle);
  }
}

interface Wish {
  readonly wanted: boolean;
  /** The token and endpoint of the subscription that the server was last given. */
  readonly given?: string;
}

/** By player. A wish outlasts a sign-out, which the subscription does not. */
const wishes = keptStore<Partial<Record<string, Wish>>>(`flotilla.push${BASE_PATH}`);

const keep = ({ player }: Session, wish: Wish): void =>
  wishes.set({ ...wishes.get(), [player.id]: wish });

/** Nothing until the player has said yes or no to push in this browser. */
export const usePushWish = (): Wish | undefined =>
  useStore(wishes)?.[session.get()?.player.id ?? ''];

export function pushObstacle(): Obstacle | null {
  if (!isSecureContext) return 'insecure';
  if (!('PushManager' in window && 'Notification' in window && 'serviceWorker' in navigator)) {
    return IS_IOS ? 'notInstalled' : 'unsupported';
  }
  return Notification.permission === 'denied' ? 'denied' : null;
}

export const canShowPushes = (): boolean =>
  !pushObstacle() && Notification.permission === 'granted';

/** Call it straight from a click: browsers ask for permission only then. False if none is given. */
export async function turnPushOn(): Promise<boolean> {
  const current = session.get();
  if (!current || (await Notification.requestPermission()) !== 'granted') return false;
  await inTurn(async () => {
    // One that is left may be dead, or made for another key.
    await unsubscribe();
    await subscribe(current);
  });
  return true;
}

export function turnPushOff(): void {
  const current = session.get();
  if (current) keep(current, { wanted: false });
  followWish();
}

async function subscribe(current: Session, given?: string): Promise<void> {
  const manager = (await serviceWorker())?.pushManager;
  if (!manager) throw new PushError('unsupported');
  const subscription = (await manager.getSubscription()) ?? (await newSubscription(manager));
  const { endpoint } = subscription;
  const { p256dh, auth } = subscription.toJSON().keys ?? {};
  const giving = `${current.tokenId} ${endpoint}`;
  // Giving it again would bring back a device that the player has removed from another.
  if (giving === given || session.get()?.token !== current.token) return;
  const body = { endpoint, keys: { p256dh, auth }, label: deviceName() || undefined };
  await unwrap(api.POST('/v1/me/push-subscriptions', { body }));
  keep(current, { wanted: true, given: giving });
}

async function newSubscription(manager: PushManager): Promise<PushSubscription> {
  const { pushKey } = await unwrap(api.GET('/v1/server'));
  return manager.subscribe({ userVisibleOnly: true, applicationServerKey: pushKey }).catch(() => {
    throw new PushError('noService');
  });
}

async function unsubscribe(): Promise<void> {
  const subscription = await (await serviceWorker())?.pushManager.getSubscription();
  await subscription?.unsubscribe();
}

let lastChange: Promise<unknown> = Promise.resolve();

/** A quick sign-out and sign-in must not end the new subscription in place of the old. */
function inTurn(change: () => Promise<void>): Promise<void> {
  const done = lastChange.then(change);
  lastChange = done.catch(() => {});
  return done;
}

/** Subscribes or unsubscribes for whoever is signed in. After a failure, the next call tries again. */
function followWish(): void {
  void inTurn(async () => {
    if (!canShowPushes()) return;
    const current = session.get();
    const wish = current && wishes.get()?.[current.player.id];
    if (current && wish?.wanted) return subscribe(current, wish.given);
    await closeNotices(() => true);
    await unsubscribe();
  }).catch(() => {});
}

/** Keeps this browser's subscription with the session: it ends at a sign-out, and comes back. */
export function keepPushWithSession(): void {
  void serviceWorker();
  followWish();
  onReconnection(followWish);
  session.subscribe((current) => {
    if (!current) setBadge(0);
    followWish();
  });
}
