/** Keeps the URL and the place in step, and follows the links that panels and figures hold. */
import type { Explorer } from './explorer.ts';
import { readPlace, writePlace, type Reading } from './place.ts';

/** Browsers refuse a page that rewrites its URL many times a second. */
const MS_BETWEEN_WRITES = 350;

function writeAddress(explorer: Explorer): void {
  let [timer, isStale] = [0, false];
  let last = explorer.place;
  const replace = (): void => {
    history.replaceState(null, '', `#${writePlace(last)}`);
    isStale = false;
    clearTimeout(timer);
    timer = window.setTimeout(() => (isStale ? replace() : (timer = 0)), MS_BETWEEN_WRITES);
  };
  explorer.onGo((place, isMilestone) => {
    if (isMilestone) {
      if (isStale) replace();
      history.pushState(null, '', `#${writePlace(place)}`);
    }
    // A reload must not lose the circuit's reply.
    const isUrgent = place.moves !== last.moves;
    last = place;
    if (timer === 0 || isUrgent) replace();
    else isStale = true;
  });
}

function followLinks(explorer: Explorer): void {
  const follow = ({ target }: Event): boolean => {
    const change = target instanceof Element ? target.closest('[data-go]')?.getAttribute('data-go') : null;
    if (change) explorer.go(readPlace(change, explorer.library.designs).change);
    return Boolean(change);
  };
  addEventListener('click', follow);
  addEventListener('keydown', (event) => {
    const isPressed = event.target instanceof SVGElement && ['Enter', ' '].includes(event.key);
    if (isPressed && follow(event)) event.preventDefault();
  });
}

/** `arrive` gets each address that comes from outside: the first, one typed in, and Back and Forward. */
export function followAddress(explorer: Explorer, arrive: (reading: Reading) => void): void {
  const read = (): void => arrive(readPlace(location.hash.slice(1), explorer.library.designs));
  writeAddress(explorer);
  followLinks(explorer);
  addEventListener('popstate', read);
  read();
}
