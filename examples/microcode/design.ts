import { defineDesign, filterOf, routine } from 'cassius';

const CAPTURES = filterOf('captures', 'pawns', 'nobles');

/** In place of perft: counts the legal captures in the position, whatever the depth. */
const countCaptures = routine({
  start: [{ a: 0, to: 'move' }],
  next: [
    { charm: 'nextMove', a: 'move', b: CAPTURES },
    { unless: 'found', halt: 'done' },
    { board: 'make' },
    { charm: 'attackers', a: 'theirKing', b: CAPTURES },
    { board: 'unmake', if: 'found', goto: 'next' },
    { count: true, goto: 'next' },
  ],
});

export default defineDesign({
  extends: 'cheops',
  name: 'capture-counter',
  microcode: { routines: { perft: countCaptures } },
});
