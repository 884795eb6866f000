import { filterOf, LISTED_SQUARE, TARGETS_MODE, WHOLE_BOARD } from '../../protocol/queries.ts';
import { routine } from '../assembler.ts';

/** Asks the array once, and lists its set by bit-scan. Only castling, a quiet move, needs the threats first. */
export const queryRoutine = routine({
  query: [{ a: 'jobMode', b: filterOf('quiet'), unless: 'overlaps', goto: 'ask' }, { charm: 'threats' }],
  ask: [
    { a: 'jobMode', b: TARGETS_MODE, if: 'overlaps', goto: 'askTargets' },
    { charm: 'attackers', a: 'jobSquare', b: 'jobMode', goto: 'firstMember' },
  ],
  askTargets: [{ charm: 'targets', a: 'jobSquare', b: 'jobMode' }],
  firstMember: [{ charm: 'scan', a: WHOLE_BOARD }],
  member: [
    { unless: 'found', halt: 'done' },
    { a: 'square', b: LISTED_SQUARE, alu: 'add', to: 'link', charm: 'scan', goto: 'member' },
  ],
});
