import { NO_MOVE } from '../../protocol/wireMoves.ts';
import { routine } from '../assembler.ts';
import { CAPTURES, EVERY_MOVE } from './filters.ts';

/** `walk` calls itself. The push-down list holds each ply's move and its way back. */
export const perftRoutine = routine({
  perft: [
    { charm: 'attackers', a: 'theirKing', b: CAPTURES },
    { a: 'jobDepth', to: 'depth', if: 'found', halt: 'invalid' },
    { if: 'aborted', halt: 'aborted' },
    { a: 'depth', b: 0, if: 'equal', goto: 'loneLeaf' },
    { call: 'walk' },
    { halt: 'done' },
  ],
  loneLeaf: [{ count: true, halt: 'done' }],

  walk: [
    { charm: 'threats', a: 'depth', alu: 'dec', to: 'depth' },
    { a: NO_MOVE, to: 'move', if: 'aborted', halt: 'aborted' },
  ],
  walkNext: [
    { charm: 'nextMove', a: 'move', b: EVERY_MOVE },
    { unless: 'found', goto: 'walked' },
    { board: 'make' },
    { charm: 'attackers', a: 'theirKing', b: CAPTURES },
    { if: 'found', goto: 'walkBack' },
    { a: 'depth', b: 0, if: 'equal', goto: 'leaf' },
    { push: true, a: 'move' },
    { call: 'walk' },
    { a: 'pop', to: 'move' },
  ],
  walkBack: [{ board: 'unmake', goto: 'walkNext' }],
  leaf: [{ count: true, board: 'unmake', goto: 'walkNext' }],
  walked: [{ a: 'depth', alu: 'inc', to: 'depth', return: true }],
});
