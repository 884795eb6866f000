/** The signals of CHEOPS: CHARM's question and set, and the processor's micro-PC, instruction and registers. */
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { decodeWord, type Microprogram } from '../../../machine/parts/microcode/format.ts';
import { describeWord, placeOf } from '../../../machine/parts/microcode/listing.ts';
import { Kind } from '../../../machine/parts/signals.ts';
import { MOVE_CLASSES } from '../../../machine/protocol/queries.ts';
import { namesOf } from './enums.ts';
import type { ArrayState, GeneratorMap, Machinery } from './generatorMap.ts';
import { CONTROLLER, GENERATOR, PATHS } from './searcher.ts';
import { ALL_SQUARES, squaresIn, type Signals } from './signals.ts';

const at = (name: string): string => `${GENERATOR}.${name}`;
const control = (name: string): string => `${CONTROLLER}.${name}`;
const STATES = ['idle', 'resume', 'targets', 'pawns', 'nobles'];
const SHOWN_REGISTERS = ['depth', 'alpha', 'beta', 'best', 'balance'];
const LINES_ROUND_THE_PC = { before: 3, all: 8 };

function questionOf(signals: Signals, square: number | null): string {
  if (!signals.flag(at('operates'))) return 'Nothing is asked in this cycle.';
  if (signals.flag(at('threats'))) return 'What does the opponent attack?';
  const passed = MOVE_CLASSES.filter((name) => signals.flag(at(`array.question_filter_${name}`)));
  const filter = passed.length === MOVE_CLASSES.length ? '' : ` (${passed.join(', ')})`;
  const question = signals.flag(at('array.question_backwards')) ? 'Attackers' : 'Targets';
  return `${question} of ${square === null ? 'the whole board' : SQUARE_NAMES[square]}${filter}?`;
}

function arrayOf(signals: Signals, state: string): ArrayState {
  const square = signals.flag(at('array.place_everywhere')) ? null : signals.number(at('array.place_square'));
  const isBackwards = signals.flag(at('array.question_backwards'));
  const isHeeded = signals.flag(at('operates'));
  const scansOwnAnswer = isHeeded && state !== 'idle' && signals.flag(at('scan_found'));
  return {
    id: 'charm',
    title: 'CHARM',
    path: at('array'),
    port: 'incoming',
    seeks: isBackwards ? 'aggressor' : 'victim',
    question: questionOf(signals, square),
    isHeeded,
    superPiece: isBackwards ? square : null,
    pointer: scansOwnAnswer ? signals.number(at('scan_square')) : null,
    found: signals.bits(at('array_members')),
    choice: null,
  };
}

/** "Next move" scans the whole board's targets for one kind of prey at a time. */
function scanOf(signals: Signals, state: string): string {
  if (state !== 'targets') return 'the scan';
  const prey = namesOf(Kind)[signals.number(at('prey'))];
  return `the scan for ${prey === 'none' ? 'an empty square' : `a ${prey}`}`;
}

function answerOf(signals: Signals, { question, found, pointer }: ArrayState, state: string): string {
  const squares = squaresIn(found).map((square) => SQUARE_NAMES[square]);
  const set = squares.length > 6 ? `${squares.length} squares` : squares.join(' ') || 'None';
  const scanned =
    state === 'idle' || squares.length === 0
      ? ''
      : `; ${scanOf(signals, state)} finds ${SQUARE_NAMES[pointer ?? -1] ?? 'none'}`;
  return `${question} ${set}${scanned}.`;
}

function tableOf({ words, labels }: Microprogram, pc: number): Machinery['table'] {
  const first = Math.max(0, Math.min(pc - LINES_ROUND_THE_PC.before, words.length - LINES_ROUND_THE_PC.all));
  const lines = words
    .slice(first, first + LINES_ROUND_THE_PC.all)
    .map((word, index) => `${String(first + index).padStart(3)}  ${describeWord(word, labels)}`);
  return { title: `Control store, at ${placeOf(pc, labels)}`, lines, current: pc - first };
}

function machineryOf(signals: Signals, program: Microprogram, array: ArrayState, state: string): Machinery {
  const pc = signals.number(control('pc'));
  // The instruction register, and not the program's own copy of the word.
  const word = signals.bits(control('word')).toString(16).padStart(16, '0');
  const isWaiting = !signals.flag(control('executes'));
  const fails = decodeWord(word).flow !== 'next' && !signals.flag(control('holds'));
  const executed = `[${describeWord(word, program.labels)}]${fails ? ' No jump.' : ''}`;
  const waited =
    state === 'resume' ? 'Next move: CHARM finds its place.' : state === 'idle' ? 'Waits for a stack.' : '';
  return {
    place: placeOf(pc, program.labels),
    narration: [isWaiting ? waited : executed, array.isHeeded && answerOf(signals, array, state)]
      .filter(Boolean)
      .join(' '),
    set: { title: "CHARM's set", squares: signals.bits(at('members')), pointer: null },
    registers: {
      'micro-PC': String(pc),
      word,
      move: signals.move(PATHS.move) ?? 'none',
      'list size': String(signals.number(control('listSize'))),
      ...Object.fromEntries(SHOWN_REGISTERS.map((name) => [name, String(signals.signed(control(name)))])),
    },
    table: tableOf(program, pc),
  };
}

export const charmMap: GeneratorMap = {
  waves: [
    { label: 'micro-PC', path: control('pc'), shows: 'number' },
    { label: 'executes', path: control('executes'), shows: 'bit' },
    { label: 'next move', path: at('state'), shows: STATES },
    { label: 'array', path: at('operates'), shows: 'bit' },
    { label: 'move', path: PATHS.move, shows: 'move' },
  ],

  read(signals, { microprogram }) {
    const state = STATES[signals.number(at('state'))];
    const array = arrayOf(signals, state);
    return {
      arrays: [array],
      focus: array,
      open: ALL_SQUARES,
      stage: { title: 'CHARM', names: STATES, current: state },
      machinery: microprogram ? machineryOf(signals, microprogram, array, state) : undefined,
    };
  },
};
