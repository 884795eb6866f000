/** The micro-assembler. TypeScript checks each field and label as it is written, and `assemble` checks them again. */
import { CHOICES, CONTROL_STORE_WORDS, encodeWord, ENTRIES } from './format.ts';
import type { Choice, ChoiceField, Entry, Fields, Microprogram, Word } from './format.ts';

export type Operand = Exclude<Choice<'a'>, 'constant'> | number;
type Condition = Exclude<Choice<'condition'>, 'always'>;

/** The statuses that a program can give its reply. */
const ENDINGS = ['done', 'aborted', 'nodeLimit', 'invalid'] as const;

/** One cycle. Every field reads the machine as the cycle finds it. */
export interface Microinstruction<Label extends string = string> {
  /** The two buses, which feed the ALU, the comparator and CHARM. A number is a constant. */
  readonly a?: Operand;
  readonly b?: Operand;
  readonly alu?: Choice<'alu'>;
  /** Takes the ALU's result. */
  readonly to?: Choice<'to'>;
  /** Puts bus A on the push-down list. */
  readonly push?: true;
  /** Its operand is on bus A, and its filter on bus B. */
  readonly charm?: Choice<'charm'>;
  readonly board?: Choice<'board'>;
  readonly event?: Choice<'event'>;
  /** Counts a node, a leaf or a move. */
  readonly count?: true;
  /** Guards one of the five fields below, and nothing else. */
  readonly if?: Condition;
  readonly unless?: Condition;
  readonly goto?: Label;
  readonly call?: Label;
  /** Goes to the label's address plus bus A. */
  readonly dispatch?: Label;
  readonly return?: true;
  readonly halt?: (typeof ENDINGS)[number];
}

/** Runs of instructions under their labels. It starts with the first, and each falls through to the next. */
export type Routine<Label extends string = string> = Readonly<
  Record<Label, readonly Microinstruction<NoInfer<Label>>[]>
>;

/** Lets TypeScript check that every jump goes to one of the routine's own labels. */
export function routine<Label extends string>(runs: Routine<Label>): Routine {
  return runs;
}

export class MicrocodeError extends Error {
  override readonly name: string = 'MicrocodeError';

  /** Each starts with its place, such as `perft.walk[2]`. */
  constructor(readonly problems: readonly string[]) {
    super(problems.join('\n'));
  }
}

const LABEL = /^[a-z][A-Za-z0-9]{0,39}$/;

const JUMPS = ['goto', 'call', 'dispatch'] as const;
const FLOWS = [...JUMPS, 'return', 'halt'] as const;
const SWITCHES = ['push', 'count', 'return'] as const;
const KEYS = ['a', 'b', 'alu', 'to', 'charm', 'board', 'event', 'if', 'unless', 'push', 'count', ...FLOWS];

type Complain = (problem: string) => void;

function fieldsOf(source: Microinstruction, labels: ReadonlyMap<string, number>, complain: Complain): Fields {
  const chosen = <Field extends ChoiceField>(field: Field, key: string, name: unknown): Choice<Field> => {
    const names: readonly Choice<Field>[] = CHOICES[field];
    const found = name === undefined ? names[0] : names.find((each) => each === name);
    if (found === undefined)
      complain(`${key} must be one of ${names.join(', ')}, not ${JSON.stringify(name)}`);
    return found ?? names[0];
  };
  const bus = (key: 'a' | 'b'): Choice<'a'> =>
    typeof source[key] === 'number' ? 'constant' : chosen(key, key, source[key]);
  const label = source.goto ?? source.call ?? source.dispatch;
  if (label !== undefined && !labels.has(label)) complain(`there is no label ${JSON.stringify(label)}`);
  return {
    constant: constantOf(source, complain),
    target: label === undefined ? 0 : (labels.get(label) ?? 0),
    push: Number(source.push === true),
    count: Number(source.count === true),
    inverted: Number(source.unless !== undefined),
    a: bus('a'),
    b: bus('b'),
    alu: chosen('alu', 'alu', source.alu),
    to: chosen('to', 'to', source.to),
    charm: chosen('charm', 'charm', source.charm),
    board: chosen('board', 'board', source.board),
    event: chosen('event', 'event', source.event),
    condition: chosen('condition', 'the condition', source.if ?? source.unless),
    flow: FLOWS.find((flow) => source[flow] !== undefined) ?? 'next',
    status: ENDINGS.find((ending) => ending === source.halt) ?? 'done',
  };
}

export const TWO_BUS_OPERATIONS: readonly unknown[] = ['add', 'sub', 'and', 'or', 'xor', 'min', 'max'];
export const COMPARISONS: readonly unknown[] = ['equal', 'less', 'greater', 'overlaps'];
export const FILTERED_OPERATIONS: readonly unknown[] = ['attackers', 'targets', 'nextMove'];

/** Both buses take their number from the one constant field. */
function constantOf(source: Microinstruction, complain: Complain): number {
  const readsB =
    TWO_BUS_OPERATIONS.includes(source.alu) ||
    COMPARISONS.includes(source.if ?? source.unless) ||
    FILTERED_OPERATIONS.includes(source.charm);
  const readsA = readsB || [source.to, source.push, source.dispatch].some(Boolean) || source.charm === 'scan';
  if (readsA && source.a === undefined) complain('it reads bus A, so it needs the field a');
  if (readsB && source.b === undefined) complain('it reads bus B, so it needs the field b');
  const [constant = 0, other = constant] = [source.a, source.b].filter((bus) => typeof bus === 'number');
  if (!Object.is(other, constant)) complain(`a word holds one constant, not ${constant} and ${other}`);
  if (Number.isInteger(constant) && constant >= -(2 ** 15) && constant < 2 ** 16) return constant;
  complain(`${constant} does not fit 16 bits`);
  return 0;
}

function conflictsOf(source: Microinstruction): (string | false)[] {
  const flows = FLOWS.filter((flow) => source[flow] !== undefined);
  const guards = [source.if, source.unless].filter((guard) => guard !== undefined);
  const listUsers = [source.push, source.call, source.return, [source.a, source.b].includes('pop')];
  return [
    ...Object.keys(source).map((key) => !KEYS.includes(key) && `there is no field "${key}"`),
    ...SWITCHES.map((key) => ![undefined, true].includes(source[key]) && `${key} must be true, or left out`),
    flows.length > 1 && `${flows.join(' and ')} cannot go together`,
    guards.length > 1 && 'if and unless cannot go together',
    guards.length > 0 && flows.length === 0 && `a condition needs one of ${FLOWS.join(', ')}`,
    listUsers.filter(Boolean).length > 1 && 'the push-down list takes one push, pop, call or return a cycle',
    source.to === 'move' &&
      (source.charm === 'scan' || source.charm === 'nextMove') &&
      `${source.charm} and the ALU cannot both write the move register`,
    ![undefined, ...ENDINGS].includes(source.halt) &&
      `halt must be one of ${ENDINGS.join(', ')}, not ${JSON.stringify(source.halt)}`,
    source.charm === 'nextMove' && source.board !== undefined && 'the board must stand still for nextMove',
  ];
}

function runsOn(last: Microinstruction | undefined): boolean {
  const leaves = last?.goto ?? last?.dispatch ?? last?.return ?? last?.halt;
  return leaves === undefined || (last?.if ?? last?.unless) !== undefined;
}

function wordOf(source: Microinstruction, labels: ReadonlyMap<string, number>, complain: Complain): Word {
  for (const conflict of conflictsOf(source)) if (conflict) complain(conflict);
  return encodeWord(fieldsOf(source, labels, complain));
}

function assembleRoutine(
  entry: Entry,
  source: Routine,
  start: number,
  problems: string[],
): { words: Word[]; labels: Map<string, number> } {
  const runs = Object.entries(source);
  const labels = new Map<string, number>();
  let address = start;
  for (const [label, run] of runs) {
    if (!LABEL.test(label))
      problems.push(`${entry}.${label}: a label is a camelCase name of at most 40 characters`);
    labels.set(label, address);
    address += run.length;
  }
  const words = runs.flatMap(([label, run]) =>
    run.map((instruction, offset) =>
      wordOf(instruction, labels, (problem) => problems.push(`${entry}.${label}[${offset}]: ${problem}`)),
    ),
  );
  if (runsOn(runs.at(-1)?.[1].at(-1))) problems.push(`${entry}: it runs on past its last instruction`);
  return { words, labels };
}

/**
 * Lays the routines out in order, after a jump to each. A label is known only within its routine.
 * @throws MicrocodeError with every mistake.
 */
export function assemble(routines: Readonly<Record<Entry, Routine>>): Microprogram {
  const problems: string[] = [];
  const words: Word[] = ENTRIES.map(() => '');
  const labels = new Map<string, number>();
  ENTRIES.forEach((entry, index) => {
    const start = words.length;
    const assembled = assembleRoutine(entry, routines[entry], start, problems);
    words[index] = wordOf({ goto: entry }, new Map([[entry, start]]), (problem) => problems.push(problem));
    for (const word of assembled.words) words.push(word);
    for (const [label, address] of assembled.labels)
      labels.set(labels.has(label) ? `${entry}.${label}` : label, address);
    if (start <= CONTROL_STORE_WORDS && words.length > CONTROL_STORE_WORDS)
      problems.push(`${entry}: it ends at word ${words.length}, and the store holds ${CONTROL_STORE_WORDS}`);
  });
  if (problems.length > 0) throw new MicrocodeError(problems);
  return { words, labels: Object.fromEntries(labels) };
}
