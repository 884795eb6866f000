/** The 64-bit microinstruction of CHEOPS, which the assembler and the processor share. docs/learn/cheops.md explains it. */
import { bitsFor, recordOf } from '../../compiler/hdl/index.ts';
import { STATUSES } from '../protocol/codes.ts';

export const CONTROL_STORE_WORDS = 1024;
export const LIST_WORDS = 1024;

/** A request starts at the address that is its index here. */
export const ENTRIES = ['moves', 'perft', 'search', 'query'] as const;
export type Entry = (typeof ENTRIES)[number];

/** All are alike, but the probes report `depth`, `alpha` and `beta`. */
export const REGISTERS = [
  'depth',
  'alpha',
  'beta',
  'best',
  'score',
  'balance',
  'clock',
  'filter',
  'tried',
  'x',
  'y',
] as const;

const CHESS_SOURCES = [
  'move',
  'square',
  'piece',
  'taken',
  'promoted',
  'ply',
  'ourKing',
  'theirKing',
] as const;
const JOB_SOURCES = [
  'jobDepth',
  'jobAlpha',
  'jobBeta',
  'jobClock',
  'rootPly',
  'jobSquare',
  'jobMode',
] as const;
const SOURCES = ['constant', ...REGISTERS, 'pop', ...CHESS_SOURCES, ...JOB_SOURCES] as const;

/** The fields that hold one of some names. The first name is the default. */
export const CHOICES = {
  a: SOURCES,
  b: SOURCES,
  alu: ['pass', 'add', 'sub', 'and', 'or', 'xor', 'not', 'neg', 'inc', 'dec', 'shl', 'shr', 'min', 'max'],
  to: ['none', ...REGISTERS, 'move', 'link', 'rootScore', 'rootMove'],
  charm: ['none', 'attackers', 'targets', 'threats', 'scan', 'nextMove'],
  board: ['none', 'make', 'unmake'],
  event: ['none', 'enter', 'leave'],
  condition: [
    'always',
    'equal',
    'less',
    'greater',
    'overlaps',
    'found',
    'inCheck',
    'irreversible',
    'promotes',
    'aborted',
    'atLimit',
  ],
  flow: ['next', 'goto', 'call', 'dispatch', 'return', 'halt'],
  status: STATUSES,
} as const;
export type ChoiceField = keyof typeof CHOICES;
export type Choice<Field extends ChoiceField> = (typeof CHOICES)[Field][number];

const NUMBER_WIDTHS = {
  constant: 16,
  target: bitsFor(CONTROL_STORE_WORDS - 1),
  push: 1,
  count: 1,
  inverted: 1,
};
type NumberField = keyof typeof NUMBER_WIDTHS;

export type Fields = { [Field in ChoiceField]: Choice<Field> } & Record<NumberField, number>;

/** From bit 0 up: the numbers, then the choices. */
const WIDTHS = {
  ...NUMBER_WIDTHS,
  ...recordOf(Object.keys(CHOICES) as ChoiceField[], (field) => bitsFor(CHOICES[field].length - 1)),
};
export const FIELD_ORDER = Object.keys(WIDTHS) as (keyof Fields)[];

const namesOf = (field: keyof Fields): readonly unknown[] | undefined =>
  Object.hasOwn(CHOICES, field) ? CHOICES[field as ChoiceField] : undefined;

/** A word as 16 hexadecimal digits, which JSON can hold. */
export type Word = string;

export function encodeWord(fields: Fields): Word {
  const bits = FIELD_ORDER.reduceRight((above, field) => {
    const code = namesOf(field)?.indexOf(fields[field]) ?? fields[field];
    return (above << BigInt(WIDTHS[field])) | BigInt.asUintN(WIDTHS[field], BigInt(code));
  }, 0n);
  return bits.toString(16).padStart(16, '0');
}

/** A code that has no name reads as the field's default. */
export function decodeWord(word: Word): Fields {
  let rest = BigInt(`0x${word}`);
  return recordOf(FIELD_ORDER, (field) => {
    const code = Number(BigInt.asUintN(WIDTHS[field], rest));
    rest >>= BigInt(WIDTHS[field]);
    const names = namesOf(field);
    return names ? (names[code] ?? names[0]) : code;
  }) as Fields;
}

/** Plain JSON. Only the words reach the machine. */
export interface Microprogram {
  readonly words: readonly Word[];
  readonly labels: Readonly<Record<string, number>>;
}
