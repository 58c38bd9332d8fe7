// Tracks whether the operator's panel is open. The widths are those of styles/shell.css.
import { Store } from '../store.ts';

const storageKey = 'mcpstack.operator';
const phone = matchMedia('(width < 760px)');
const wide = matchMedia('(width >= 1200px)');

function startsOpen(): boolean {
  if (phone.matches) return false;
  const choice = localStorage.getItem(storageKey);
  return choice ? choice === 'open' : wide.matches;
}

export const isOperatorOpen = new Store(startsOpen());

export function toggleOperator(): void {
  isOperatorOpen.value = !isOperatorOpen.value;
  if (!phone.matches) localStorage.setItem(storageKey, isOperatorOpen.value ? 'open' : 'closed');
}

/** Closes the operator's panel on a phone, where it takes the page's place. */
export function revealPage(): void {
  if (phone.matches) isOperatorOpen.value = false;
}

phone.addEventListener('change', () => {
  isOperatorOpen.value = startsOpen();
});
