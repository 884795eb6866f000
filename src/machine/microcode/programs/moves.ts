import { NO_MOVE } from '../../protocol/wireMoves.ts';
import { routine } from '../assembler.ts';
import { CAPTURES, EVERY_MOVE } from './filters.ts';

/** Makes each pseudo-legal move, and sends it down the link unless the king can then be taken. */
export const movesRoutine = routine({
  moves: [{ event: 'enter', charm: 'threats', a: NO_MOVE, to: 'move' }],
  listNext: [
    { charm: 'nextMove', a: 'move', b: EVERY_MOVE },
    { unless: 'found', goto: 'listed' },
    { board: 'make' },
    { charm: 'attackers', a: 'theirKing', b: CAPTURES },
    { if: 'found', goto: 'listNot' },
    { event: 'enter', count: true, a: 'move', to: 'link' },
    { event: 'leave', board: 'unmake', goto: 'listNext' },
  ],
  listNot: [{ board: 'unmake', goto: 'listNext' }],
  listed: [{ event: 'leave', halt: 'done' }],
});
