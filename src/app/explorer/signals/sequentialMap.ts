/** The signals of Belle's sequential generator: a from-register, an offset counter, a to-register and one test. */
import { DIRECTIONS, SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { FIRST_JUMP, OFFSETS } from '../../../machine/hardware/belle1976/offsets.ts';
import { SEQUENTIAL } from '../../../machine/hardware/belle1976/probes.ts';
import { withSign } from '../words.ts';
import { type ArrayState, type GeneratorMap, readStage, type Wire } from './generatorMap.ts';
import { ALL_SQUARES, only, type Signals } from './signals.ts';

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
  const state = signals.name(SEQUENTIAL.state);
  const isTesting = ['guard', 'test'].includes(state) && signals.flag(SEQUENTIAL.cursor.onBoard);
  return {
    state,
    from: signals.number(SEQUENTIAL.cursor.from),
    offset: signals.number(SEQUENTIAL.cursor.offset),
    to: isTesting ? signals.number(SEQUENTIAL.cursor.to) : null,
    passes: isTesting && signals.flag(SEQUENTIAL.test.passes),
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
  const answer = state === 'scan' ? signals.flag(SEQUENTIAL.friendly) : to === null ? null : passes;
  return `${questionOf(cursor)}${answer === null ? '' : answer ? ' Yes.' : ' No.'}`;
}

function testOf(cursor: Cursor): ArrayState {
  const { state, from, offset, to, passes } = cursor;
  const kind = offset < FIRST_JUMP ? 'ray' : 'knight';
  return {
    id: 'test',
    title: 'Test circuit',
    path: SEQUENTIAL.test.path,
    hasMesh: false,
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
    { label: 'generator', probe: SEQUENTIAL.state, shows: 'name' },
    { label: 'from', probe: SEQUENTIAL.cursor.from, shows: 'square' },
    { label: 'offset', probe: SEQUENTIAL.cursor.offset, shows: 'number' },
    { label: 'to', probe: SEQUENTIAL.cursor.to, shows: 'square', when: SEQUENTIAL.cursor.onBoard },
    { label: 'passes', probe: SEQUENTIAL.test.passes, shows: 'bit' },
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
      stage: readStage(signals, 'Generator', SEQUENTIAL.state),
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
