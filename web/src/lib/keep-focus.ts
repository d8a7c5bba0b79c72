/**
 * When the control that has the keyboard's focus is removed or disabled, what was around it takes
 * the focus. A neighbouring control would not do: a second Enter would press it.
 */
export function keepFocusWithin(root: HTMLElement): void {
  /** The focused control, then its ancestors. */
  let trail: HTMLElement[] = [];
  addEventListener('pointerdown', () => (trail = []), true);
  root.addEventListener('focusin', (event) => {
    const path = event.composedPath().filter((target) => target instanceof HTMLElement);
    trail = path[0].matches(':focus-visible') ? path : [];
  });

  new MutationObserver(() => {
    const [control] = trail;
    if (!control || isUsable(control)) return;
    if (document.activeElement !== document.body && document.activeElement !== control) return;
    const heir = trail.find(isUsable);
    if (heir && !heir.hasAttribute('tabindex')) {
      heir.tabIndex = -1;
      heir.addEventListener('blur', () => heir.removeAttribute('tabindex'), { once: true });
    }
    heir?.focus({ preventScroll: true });
  }).observe(root, { subtree: true, childList: true, attributeFilter: ['disabled', 'hidden'] });
}

const isUsable = (element: HTMLElement): boolean =>
  element.getClientRects().length > 0 && !element.matches(':disabled');
