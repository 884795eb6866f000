/** The micro-assembler. TypeScript checks each field and label as it is written, and `assemble` checks them again. */
import { CHOICES, CONTROL_STORE_WORDS, encodeWord, ENTRIES } from './format.ts';
import type { Choice, ChoiceField, Fields, Microprogram } from './format.ts';

export type Operand = Exclude<Choice<'a'>, 'constant'> | number;
type Condition = Exclude<Choice<'condition'>, 'always'>;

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
  readonly halt?: 'done' | 'aborted' | 'nodeLimit' | 'invalid';
}

/** Runs of instructions under their labels. Each run falls through to the next. */
export type Routine<Label extends string = string> = Readonly<
  Record<Label, readonly Microinstruction<NoInfer<Label>>[]>
>;

/** Lets TypeScript check that every jump goes to one of the routine's own labels. */
export function routine<Label extends string>(runs: Routine<Label>): Routine {
  return runs;
}

export class MicrocodeError extends Error {
  override readonly name: string = 'MicrocodeError';
}

export const LABEL = /^[a-z][A-Za-z0-9]{0,39}$/;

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
    status: chosen('status', 'halt', source.halt),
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
    source.charm === 'nextMove' && source.board !== undefined && 'the board must stand still for nextMove',
  ];
}

function runsOn(last: Microinstruction | undefined): boolean {
  const leaves = last?.goto ?? last?.dispatch ?? last?.return ?? last?.halt;
  return leaves === undefined || (last?.if ?? last?.unless) !== undefined;
}

/**
 * Lays the routines out in order, after a jump to each of the labels `moves`, `perft`, `search` and `query`.
 * @throws MicrocodeError with a line for each mistake.
 */
export function assemble(...routines: readonly Routine[]): Microprogram {
  const problems: string[] = [];
  const labels = new Map<string, number>();
  const lines = ENTRIES.map((entry) => ({
    place: 'the entries',
    source: { goto: entry } as Microinstruction,
  }));
  for (const runs of routines.map((each) => Object.entries(each))) {
    for (const [label, run] of runs) {
      if (!LABEL.test(label)) problems.push(`${label}: a label is a camelCase name of at most 40 characters`);
      if (labels.has(label)) problems.push(`${label}: the label is used twice`);
      labels.set(label, lines.length);
      lines.push(...run.map((source, offset) => ({ place: `${label}+${offset}`, source })));
    }
    const [label, run] = runs.at(-1) ?? [];
    if (run && runsOn(run.at(-1))) problems.push(`${label}: it runs on past the end of its routine`);
  }
  if (lines.length > CONTROL_STORE_WORDS) {
    problems.push(
      `the program has ${lines.length} words, and the control store holds ${CONTROL_STORE_WORDS}`,
    );
  }
  const words = lines.map(({ place, source }) => {
    const complain: Complain = (problem) => problems.push(`${place}: ${problem}`);
    for (const conflict of conflictsOf(source)) if (conflict) complain(conflict);
    return encodeWord(fieldsOf(source, labels, complain));
  });
  if (problems.length > 0) throw new MicrocodeError(problems.join('\n'));
  return { words, labels: Object.fromEntries(labels) };
}
