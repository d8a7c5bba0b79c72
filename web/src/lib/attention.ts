import { Store } from './store';

export type Attention = 'hidden' | 'visible' | 'focused';

/**
 * Over HTTP/1.1 a browser has six connections to a site, for all its tabs and windows. So a page
 * holds one open only while it is focused, which at most one of them is.
 */
export const attention = new Store(read());

function read(): Attention {
  if (document.hidden) return 'hidden';
  return document.hasFocus() ? 'focused' : 'visible';
}

function update(): void {
  if (read() !== attention.get()) attention.set(read());
}

document.addEventListener('visibilitychange', update);
addEventListener('focus', update);
addEventListener('blur', update);
