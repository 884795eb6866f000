/** The signals of Belle's sequential generator: a from-register, an offset counter, a to-register and one test. */
import { DIRECTIONS, SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { FIRST_JUMP, OFFSETS } from '../../../machine/hardware/belle1976/offsets.ts';
import { withSign } from '../words.ts';
import type { ArrayState, GeneratorMap } from './generatorMap.ts';
import type { Wire } from './mesh.ts';
import { GENERATOR } from './searcher.ts';
import { ALL_SQUARES, only, type Signals } from './signals.ts';

const at = (name: string): string => `${GENERATOR}.${name}`;
const STATES = ['finished', 'findKing', 'aim', 'guard', 'illegal', 'scan', 'test', 'resume'];
const WAYS = OFFSETS.map((_, offset) => DIRECTIONS.at(offset) ?? 'jump');

interface Cursor {
  readonly state: string;
  readonly from: number;
  readonly offset: number;
  /** Null off the board, and while no pair is under test. */
  readonly to: number | null;
  readonly passes: boolean;
}

function readCursor(signals: Signals): Cursor {
  const state = STATES[signals.number(at('state'))];
  const isTesting = ['guard', 'test'].includes(state) && signals.flag(at('cursor_onBoard'));
  return {
    state,
    from: signals.number(at('cursor_from')),
    offset: signals.number(at('cursor_offset')),
    to: isTesting ? signals.number(at('cursor_to')) : null,
    passes: isTesting && signals.flag(at('test_passes')),
  };
}

function questionOf({ state, from, offset, to }: Cursor): string {
  const [origin, target] = [SQUARE_NAMES[from], to === null ? null : SQUARE_NAMES[to]];
  if (state === 'scan') return `Has the mover a piece on ${origin}?`;
  if (state !== 'guard' && state !== 'test') return 'Nothing is tested in this cycle.';
  const counted = `From ${origin}, offset ${offset} (${WAYS[offset]})`;
  if (target === null) return `${counted} leaves the board.`;
  return state === 'guard'
    ? `${counted}: does ${target} attack ${origin}?`
    : `${counted}: is ${origin}${target} a move?`;
}

function narrationOf(signals: Signals, cursor: Cursor): string {
  const { state, to, passes } = cursor;
  if (state === 'findKing') return 'The from-register takes the king that must not be left in check.';
  if (state === 'aim') return 'The offset counter starts at 0.';
  if (state === 'resume') return 'The registers are back from the stack, and step on.';
  if (state === 'finished') return 'The scan is past h8.';
  if (state === 'illegal') return 'The king is attacked.';
  const answer = state === 'scan' ? signals.flag(at('friendly')) : to === null ? null : passes;
  return `${questionOf(cursor)}${answer === null ? '' : answer ? ' Yes.' : ' No.'}`;
}

function testOf(cursor: Cursor): ArrayState {
  const { state, from, offset, to, passes } = cursor;
  const kind = offset < FIRST_JUMP ? 'ray' : 'knight';
  return {
    id: 'test',
    title: 'Test circuit',
    path: at('test'),
    port: null,
    seeks: state === 'guard' ? 'danger' : 'victim',
    question: questionOf(cursor),
    isHeeded: true,
    superPiece: state === 'guard' ? from : null,
    pointer: from,
    found: only(passes ? to : null),
    bypasses: to === null ? [] : [{ kind, from, to } satisfies Wire],
    choice: null,
  };
}

export const sequentialMap: GeneratorMap = {
  waves: [
    { label: 'generator', path: at('state'), shows: STATES },
    { label: 'from', path: at('cursor_from'), shows: 'square' },
    { label: 'offset', path: at('cursor_offset'), shows: 'number' },
    { label: 'to', path: at('cursor_to'), shows: 'square', when: at('cursor_onBoard') },
    { label: 'passes', path: at('test_passes'), shows: 'bit' },
  ],

  read(signals) {
    const cursor = readCursor(signals);
    const { state, from, offset, to, passes } = cursor;
    const array = testOf(cursor);
    const lines = OFFSETS.map(
      ([files, ranks], index) =>
        `${String(index).padStart(2)}  ${WAYS[index].padEnd(4)}  dx ${withSign(files).padStart(2)}, dy ${withSign(ranks).padStart(2)}`,
    );
    return {
      arrays: [array],
      focus: array,
      open: ALL_SQUARES,
      stage: { title: 'Generator', names: STATES, current: state },
      machinery: {
        place: state,
        narration: narrationOf(signals, cursor),
        set: { title: 'from and to', squares: only(to), pointer: from },
        registers: {
          from: SQUARE_NAMES[from],
          offset: String(offset),
          to: to === null ? 'none' : SQUARE_NAMES[to],
          test: to === null ? 'none' : passes ? 'passes' : 'fails',
        },
        table: { title: 'Offset counter', lines, current: offset },
      },
    };
  },
};
