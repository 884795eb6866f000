/** The signals of CHEOPS: CHARM's question and set, and the processor's micro-PC, instruction and registers. */
import { SQUARE_NAMES } from '../../../machine/chess/squares.ts';
import { CHARM, PROCESSOR } from '../../../machine/hardware/cheops/probes.ts';
import { GENERATED } from '../../../machine/hardware/search/probes.ts';
import { decodeWord, type Microprogram } from '../../../machine/microcode/format.ts';
import { describeWord, placeOf } from '../../../machine/microcode/listing.ts';
import { MOVE_CLASSES } from '../../../machine/protocol/queries.ts';
import { type ArrayState, type GeneratorMap, type Machinery, readStage } from './generatorMap.ts';
import { ALL_SQUARES, squaresIn, type Signals } from './signals.ts';

const SHOWN_REGISTERS = ['depth', 'alpha', 'beta', 'best', 'balance'] as const;
const LINES_ROUND_THE_PC = { before: 3, all: 8 };

function questionOf(signals: Signals, square: number | null): string {
  if (!signals.flag(CHARM.operates)) return 'Nothing is asked in this cycle.';
  if (signals.flag(CHARM.threats)) return 'What does the opponent attack?';
  const passed = MOVE_CLASSES.filter((name) => signals.flag(CHARM.array.question.filter[name]));
  const filter = passed.length === MOVE_CLASSES.length ? '' : ` (${passed.join(', ')})`;
  const question = signals.flag(CHARM.array.question.backwards) ? 'Attackers' : 'Targets';
  return `${question} of ${square === null ? 'the whole board' : SQUARE_NAMES[square]}${filter}?`;
}

function arrayOf(signals: Signals, state: string): ArrayState {
  const square = signals.flag(CHARM.array.place.everywhere) ? null : signals.number(CHARM.array.place.square);
  const isBackwards = signals.flag(CHARM.array.question.backwards);
  const isHeeded = signals.flag(CHARM.operates);
  const scansOwnAnswer = isHeeded && state !== 'idle' && signals.flag(CHARM.scan.found);
  return {
    id: 'charm',
    title: 'CHARM',
    path: CHARM.array.path,
    hasMesh: true,
    seeks: isBackwards ? 'aggressor' : 'victim',
    question: questionOf(signals, square),
    isHeeded,
    superPiece: isBackwards ? square : null,
    pointer: scansOwnAnswer ? signals.number(CHARM.scan.square) : null,
    found: signals.bits(CHARM.array.members),
    choice: null,
  };
}

/** "Next move" scans the whole board's targets for one kind of prey at a time. */
function scanOf(signals: Signals, state: string): string {
  if (state !== 'targets') return 'the scan';
  const prey = signals.name(CHARM.prey);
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
  const pc = signals.number(PROCESSOR.pc);
  // The instruction register, and not the program's own copy of the word.
  const word = signals.bits(PROCESSOR.word).toString(16).padStart(16, '0');
  const isWaiting = !signals.flag(PROCESSOR.executes);
  const fails = decodeWord(word).flow !== 'next' && !signals.flag(PROCESSOR.holds);
  const executed = `[${describeWord(word, program.labels)}]${fails ? ' No jump.' : ''}`;
  const waited =
    state === 'resume' ? 'Next move: CHARM finds its place.' : state === 'idle' ? 'Waits for a stack.' : '';
  return {
    place: placeOf(pc, program.labels),
    narration: [isWaiting ? waited : executed, array.isHeeded && answerOf(signals, array, state)]
      .filter(Boolean)
      .join(' '),
    set: { title: "CHARM's set", squares: signals.bits(CHARM.members), pointer: null },
    registers: {
      'micro-PC': String(pc),
      word,
      move: signals.move(GENERATED.move) ?? 'none',
      'list size': String(signals.number(PROCESSOR.listSize)),
      ...Object.fromEntries(SHOWN_REGISTERS.map((name) => [name, String(signals.number(PROCESSOR[name]))])),
    },
    table: tableOf(program, pc),
  };
}

export const charmMap: GeneratorMap = {
  waves: [
    { label: 'micro-PC', probe: PROCESSOR.pc, shows: 'number' },
    { label: 'executes', probe: PROCESSOR.executes, shows: 'bit' },
    { label: 'next move', probe: CHARM.state, shows: 'name' },
    { label: 'array', probe: CHARM.operates, shows: 'bit' },
    { label: 'move', probe: GENERATED.move, shows: 'move' },
  ],

  read(signals, { microprogram }) {
    const state = signals.name(CHARM.state);
    const array = arrayOf(signals, state);
    return {
      arrays: [array],
      focus: array,
      open: ALL_SQUARES,
      stage: readStage(signals, 'CHARM', CHARM.state),
      machinery: microprogram ? machineryOf(signals, microprogram, array, state) : undefined,
    };
  },
};
