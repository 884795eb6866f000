import type { TwinHooks } from '../twin.ts';

/** By the code of a kind, from none to the king. */
const RANKS = Uint8Array.of(0, 0, 1, 1, 2, 3, 0);

export function twin(): TwinHooks {
  return { skipsCapture: (_, piece, prey, isDefended) => isDefended && RANKS[piece] > RANKS[prey] };
}
