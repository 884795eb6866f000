/** The untyped graph under the typed values. Constructors fold what would make odd or illegal Verilog. */
import { type CompareOp, onesIn, type Operation, type ShiftOp, type WordOp } from './netlist.ts';
import { currentScope, report, type Scope } from './scope.ts';
import type { Site } from './site.ts';

export interface Signal {
  readonly op: 'signal';
  readonly role: 'input' | 'wire' | 'register' | 'instanceOutput' | 'link';
  readonly name: string;
  readonly width: number;
  readonly scope: Scope;
  readonly site: Site;
  readonly doc?: string;
  /** Gets a wire of its own only if something other than its port reads it. */
  readonly inline?: boolean;
  /** Set on a signal that is a name for an expression, and so cannot be assigned. */
  readonly definition?: Node;
  /** A wire's value where nothing assigns it. */
  readonly fallback?: Node;
  /** The compiler's own, such as a memory's write enable: no slice of it can be set, and it is never a process. */
  readonly isImplied?: boolean;
  readonly resetValue?: Node;
  readonly initial?: bigint;
}

export type Expression = Operation & {
  readonly width: number;
  readonly args: readonly Node[];
  /** A signal that it depends on, of the innermost loop, which tells where it may be used. */
  readonly witness?: Signal;
};

export type Node = Signal | Expression;

export function onesOf(width: number): bigint {
  return (1n << BigInt(width)) - 1n;
}

export function constant(
  value: bigint,
  width: number,
  { label, negative = false }: { label?: string; negative?: boolean } = {},
): Node {
  return { op: 'const', value: BigInt.asUintN(width, value), width, args: [], label, negative };
}

export function constantValue(node: Node): bigint | undefined {
  return node.op === 'const' ? node.value : undefined;
}

export function sameNode(a: Node, b: Node): boolean {
  return a === b || (a.op === 'const' && b.op === 'const' && a.value === b.value && a.width === b.width);
}

export function witnessOf(node: Node): Signal | undefined {
  return node.op === 'signal' ? node : node.witness;
}

/** The signals that an expression reads directly. */
export function signalsIn(root: Node): Signal[] {
  const nodes = new Set([root]);
  for (const node of nodes) if (node.op !== 'signal') for (const arg of node.args) nodes.add(arg);
  return [...nodes].filter((node) => node.op === 'signal');
}

/** The node itself if the current module may read it; otherwise a reported zero. */
export function local(node: Node): Node {
  const witness = witnessOf(node);
  if (witness === undefined || witness.scope.encloses(currentScope())) return node;
  const path = `${witness.scope.path}.${witness.name}`;
  if (currentScope() === undefined) {
    report({ message: `${path} is used after its module's body has ended`, fix: 'move this into the body.' });
  } else if (witness.scope.outer === undefined) {
    report({ message: `${path} is used outside its module`, fix: 'pass it through a port.' });
  } else {
    report({ message: `${path} is used outside its loop`, fix: "return it from the loop's body." });
  }
  return constant(0n, node.width);
}

function innerOf(a: Signal | undefined, b: Signal | undefined): Signal | undefined {
  return a === undefined || (b !== undefined && !b.scope.encloses(a.scope)) ? b : a;
}

export function expression(operation: Operation, width: number, operands: readonly Node[]): Node {
  if (width === 0) return constant(0n, 0);
  const args = operands.map(local);
  return Object.assign(operation, { width, args, witness: args.map(witnessOf).reduce(innerOf, undefined) });
}

export function not(a: Node): Node {
  if (a.op === 'const') return constant(~a.value, a.width);
  return a.op === 'not' ? a.args[0] : expression({ op: 'not' }, a.width, [a]);
}

const FOLDS: Readonly<Record<WordOp, (a: bigint, b: bigint) => bigint>> = {
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
};

export function word(op: WordOp, a: Node, b: Node): Node {
  if (a === b && (op === 'xor' || op === 'sub')) return constant(0n, a.width);
  if (a.op === 'const' && b.op !== 'const' && op !== 'sub') return word(op, b, a);
  const value = constantValue(b);
  if (value === 0n) return op === 'and' || op === 'mul' ? constant(0n, a.width) : a;
  if (value === 1n && op === 'mul') return a;
  if (value === onesOf(b.width)) {
    if (op === 'and') return a;
    if (op === 'or') return b;
    if (op === 'xor') return not(a);
  }
  if (a.op === 'const' && value !== undefined) return constant(FOLDS[op](a.value, value), a.width);
  return expression({ op }, a.width, [a, b]);
}

export function compare(op: CompareOp, a: Node, b: Node): Node {
  const [left, right] = [constantValue(a), constantValue(b)];
  if (left !== undefined && right !== undefined) {
    const read = (bits: bigint): bigint => (op === 'ltSigned' ? BigInt.asIntN(a.width, bits) : bits);
    return constant(BigInt(op === 'eq' ? left === right : read(left) < read(right)), 1);
  }
  if (a === b) return constant(BigInt(op === 'eq'), 1);
  // Linters reject a comparison that can only be false.
  if (op === 'lt' && (right === 0n || left === onesOf(a.width))) return constant(0n, 1);
  return expression({ op }, 1, [a, b]);
}

export function reduce(op: 'any' | 'all' | 'parity', a: Node): Node {
  if (a.op === 'const') {
    const ones = onesIn(a.value);
    return constant(BigInt({ any: ones > 0, all: ones === a.width, parity: ones % 2 === 1 }[op]), 1);
  }
  return a.width === 1 ? a : expression({ op }, 1, [a]);
}

export function select(condition: Node, whenOne: Node, whenZero: Node): Node {
  if (condition.op === 'const') return condition.value === 1n ? whenOne : whenZero;
  if (sameNode(whenOne, whenZero)) return whenOne;
  if (whenOne.op === 'const' && whenOne.width === 1 && whenOne.label === undefined) {
    return whenOne.value === 1n ? word('or', condition, whenZero) : word('and', not(condition), whenZero);
  }
  if (whenZero.width === 1 && constantValue(whenZero) === 0n) return word('and', condition, whenOne);
  return expression({ op: 'mux' }, whenOne.width, [condition, whenOne, whenZero]);
}

export function slice(a: Node, low: number, width: number): Node {
  if (width === a.width) return a;
  if (a.op === 'const') return constant(a.value >> BigInt(low), width);
  if (a.op === 'slice') return slice(a.args[0], a.low + low, width);
  if (a.op !== 'concat') return expression({ op: 'slice', low }, width, [a]);
  const pieces: Node[] = [];
  let start = 0;
  for (const part of a.args) {
    const from = Math.max(low, start);
    const to = Math.min(low + width, start + part.width);
    if (from < to) pieces.push(slice(part, from - start, to - from));
    start += part.width;
  }
  return concat(pieces);
}

function joined(low: Node, high: Node): Node | undefined {
  const width = low.width + high.width;
  if (low.op === 'const' && high.op === 'const') {
    return constant(low.value | (high.value << BigInt(low.width)), width);
  }
  if (low.op === 'slice' && high.op === 'slice' && low.args[0] === high.args[0]) {
    if (high.low === low.low + low.width) return slice(low.args[0], low.low, width);
  }
  return undefined;
}

/** Least significant first. */
export function concat(operands: readonly Node[]): Node {
  if (operands.length === 1 && operands[0].width > 0) return operands[0];
  const parts: Node[] = [];
  const append = (part: Node): void => {
    if (part.width === 0) return;
    const merged = parts.length > 0 ? joined(parts[parts.length - 1], part) : undefined;
    if (merged === undefined) parts.push(part);
    else parts[parts.length - 1] = merged;
  };
  for (const node of operands) {
    if (node.op === 'concat') node.args.forEach(append);
    else append(node);
  }
  if (parts.length === 1) return parts[0];
  return expression({ op: 'concat' }, totalWidth(parts), parts);
}

/** Cuts a node into pieces as wide as `fields`, least significant first. */
export function split(a: Node, fields: readonly { readonly width: number }[]): Node[] {
  let low = 0;
  return fields.map(({ width }) => slice(a, (low += width) - width, width));
}

export function totalWidth(parts: readonly { readonly width: number }[]): number {
  return parts.reduce((sum, part) => sum + part.width, 0);
}

export function resize(a: Node, width: number, signed: boolean): Node {
  if (width <= a.width) return slice(a, 0, width);
  if (!signed || a.width === 0) return concat([a, constant(0n, width - a.width)]);
  if (a.op === 'const') return constant(BigInt.asIntN(a.width, a.value), width);
  return expression({ op: 'signExtend' }, width, [a]);
}

export function shiftByConstant(op: ShiftOp, a: Node, amount: number): Node {
  const kept = Math.max(a.width - amount, 0);
  if (op === 'shl') return concat([constant(0n, a.width - kept), slice(a, 0, kept)]);
  const width = op === 'shrSigned' ? Math.min(Math.max(kept, 1), a.width) : kept;
  return resize(slice(a, a.width - width, width), a.width, op === 'shrSigned');
}

export function shift(op: ShiftOp, a: Node, amount: Node): Node {
  if (amount.op === 'const') return shiftByConstant(op, a, Math.min(Number(amount.value), a.width));
  if (constantValue(a) === 0n) return a;
  // Tools disagree about very wide amounts, so the Verilog never holds one.
  const useful = bitsFor(a.width);
  if (amount.width <= useful) return expression({ op }, a.width, [a, amount]);
  const tooFar = reduce('any', slice(amount, useful, amount.width - useful));
  return select(tooFar, shiftByConstant(op, a, a.width), shift(op, a, slice(amount, 0, useful)));
}

/** The width of an unsigned number that holds every value up to `max`. */
export function bitsFor(max: number): number {
  return max <= 0 ? 0 : max.toString(2).length;
}
