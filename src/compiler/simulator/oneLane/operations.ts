/** Each operation as 64-bit instructions. A value on the stack has no bits set above its width. */
import { type Node, type NodeId, ones, WORD } from '../graph/graph.ts';
import { groupBy } from '../graph/lists.ts';
import type { Code, Instruction } from '../../wasm/code.ts';
import type { Rows } from '../rows.ts';

export interface Context {
  readonly code: Code;
  readonly nodes: readonly Node[];
  readonly memories: readonly Rows[];
  readonly push: (id: NodeId) => void;
}

const exact: Partial<Record<Node['op'], Instruction[]>> = {
  and: ['i64.and'],
  or: ['i64.or'],
  xor: ['i64.xor'],
  shr: ['i64.shr_u'],
  eq: ['i64.eq', 'i64.extend_i32_u'],
  lt: ['i64.lt_u', 'i64.extend_i32_u'],
};

const overflowing: Partial<Record<Node['op'], Instruction[]>> = {
  add: ['i64.add'],
  sub: ['i64.sub'],
  mul: ['i64.mul'],
  shl: ['i64.shl'],
  parity: ['i64.popcnt'],
};

function truncate(code: Code, width: number): void {
  if (width < WORD) code.i64(ones(width)).op('i64.and');
}

/** Pushes the value of a node that is not a source. */
export function emitOperation(context: Context, node: Node): void {
  const { code, nodes, push } = context;
  const { op, width, args, low = 0 } = node;
  switch (op) {
    case 'not':
      push(args[0]);
      code.i64(ones(width)).op('i64.xor');
      return;
    case 'mux':
      [args[1], args[2], args[0]].forEach(push);
      code.op('i32.wrap_i64', 'select');
      return;
    case 'repeat':
      code.i64(0);
      push(args[0]);
      return truncate(code.op('i64.sub'), width);
    case 'slice':
      push(args[0]);
      if (low > 0) code.i64(low).op('i64.shr_u');
      if (low + width < nodes[args[0]].width) truncate(code, width);
      return;
    case 'concat':
      return emitConcat(context, args);
    case 'read':
      return emitRead(context, node);
    default:
      args.forEach(push);
      code.op(...(exact[op] ?? overflowing[op] ?? []));
      if (op in overflowing) truncate(code, width);
  }
}

/** Slices of one value that all move the same distance take one shift and one mask between them. */
function emitConcat({ code, nodes, push }: Context, parts: readonly NodeId[]): void {
  let offset = 0;
  const pieces = parts.map((part) => {
    const { op, args, width, low = 0 } = nodes[part];
    const mask = ones(width) << BigInt(offset);
    const sliced = op === 'slice';
    offset += width;
    return { source: sliced ? args[0] : part, distance: offset - width - (sliced ? low : 0), mask };
  });
  const needed = pieces.filter(({ source }) => nodes[source].value !== 0n);
  [...groupBy(needed, ({ source, distance }) => `${source} ${distance}`).values()].forEach((group, index) => {
    const [{ source, distance }] = group;
    const mask = group.reduce((bits, piece) => bits | piece.mask, 0n);
    push(source);
    if (distance !== 0) code.i64(Math.abs(distance)).op(distance > 0 ? 'i64.shl' : 'i64.shr_u');
    const moved = BigInt.asUintN(WORD, ones(nodes[source].width) << BigInt(distance));
    if (mask !== moved) code.i64(mask).op('i64.and');
    if (index > 0) code.op('i64.or');
  });
}

function emitRead({ code, memories, push }: Context, { args, low = 0, memory = 0 }: Node): void {
  const { base, rowBytes, columnBytes } = memories[memory];
  push(args[0]);
  code.op('i32.wrap_i64').i32(rowBytes).op('i32.mul');
  code.load(columnBytes, base + low / 8);
}
