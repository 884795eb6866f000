/** Yosys's combinational cells as netlist cells, with Verilog's rules for widths and signs made explicit. */
import type { CompareOp, Net, WordOp } from '../../hdl/netlist.ts';
import { type JsonBit, type JsonCell, numberParameter } from '../yosysJson.ts';
import type { CellList } from './cellList.ts';
import { divide, power } from './division.ts';

/** A cell with operands A and B and a result Y. */
class Operands {
  readonly a: Net;
  readonly signedA: boolean;
  readonly signedB: boolean;
  readonly resultWidth: number;

  constructor(
    readonly list: CellList,
    private readonly cell: JsonCell,
  ) {
    this.a = list.gather(cell.connections.A);
    this.signedA = numberParameter(cell, 'A_SIGNED') === 1;
    this.signedB = numberParameter(cell, 'B_SIGNED') === 1;
    this.resultWidth = cell.connections.Y.length;
  }

  get b(): Net {
    return this.list.gather(this.cell.connections.B);
  }

  get signed(): boolean {
    return this.signedA && this.signedB;
  }

  /** The width of the wider operand. */
  get width(): number {
    return Math.max(this.list.widthOf(this.a), this.list.widthOf(this.b));
  }

  /** A, at the width of the result. */
  get fitted(): Net {
    return this.list.resize(this.a, this.resultWidth, this.signedA);
  }

  /** A, no narrower than the result, for operations that bring high bits down. */
  get widened(): Net {
    return this.resultWidth > this.list.widthOf(this.a) ? this.fitted : this.a;
  }

  both(width: number): [Net, Net] {
    return [this.list.resize(this.a, width, this.signed), this.list.resize(this.b, width, this.signed)];
  }

  truth(net: Net): Net {
    return this.list.widthOf(net) === 1 ? net : this.list.bit('any', net);
  }
}

type Operator = (operands: Operands) => Net;

function inverted(operator: Operator): Operator {
  return (o) => o.list.word('not', operator(o));
}

function wrapping(op: WordOp): Operator {
  return (o) => o.list.word(op, ...o.both(o.resultWidth));
}

function comparing(op: CompareOp, swapped = false): Operator {
  return (o) => {
    const operands = o.both(o.width);
    return o.list.bit(
      op === 'lt' && o.signed ? 'ltSigned' : op,
      ...(swapped ? operands.reverse() : operands),
    );
  };
}

function dividing(part: 'quotient' | 'remainder'): Operator {
  return (o) => divide(o.list, ...o.both(Math.max(o.width, o.resultWidth)), o.signed)[part];
}

const shiftLeft: Operator = (o) => o.list.word('shl', o.fitted, o.b);

/** A part-select with a variable start, which shifts the other way when it is negative. */
const shiftEitherWay: Operator = ({ list, widened, b, signedB }) => {
  const right = list.word('shr', widened, b);
  return signedB ? list.mux(list.sign(b), list.word('shl', widened, list.negate(b)), right) : right;
};

/** A negative power is zero unless the base is 1 or -1. */
const raise: Operator = ({ list, widened, a, b, signedA, signedB }) => {
  const result = power(list, widened, b);
  if (!signedB) return result;
  const isOne = list.bit('eq', a, list.constant(1n, list.widthOf(a)));
  const isUnit = signedA ? list.bit('or', isOne, list.bit('all', a)) : isOne;
  const vanishes = list.bit('and', list.sign(b), list.bit('not', isUnit));
  return list.mux(vanishes, list.constant(0n, list.widthOf(result)), result);
};

const operators: Readonly<Partial<Record<string, Operator>>> = {
  $pos: (o) => o.fitted,
  $buf: (o) => o.fitted,
  $not: inverted((o) => o.fitted),
  $neg: (o) => o.list.negate(o.fitted),
  $and: wrapping('and'),
  $or: wrapping('or'),
  $xor: wrapping('xor'),
  $xnor: inverted(wrapping('xor')),
  $add: wrapping('add'),
  $sub: wrapping('sub'),
  $mul: wrapping('mul'),
  $div: dividing('quotient'),
  $mod: dividing('remainder'),
  $pow: raise,
  $reduce_and: (o) => o.list.bit('all', o.a),
  $reduce_or: (o) => o.truth(o.a),
  $reduce_bool: (o) => o.truth(o.a),
  $reduce_xor: (o) => o.list.bit('parity', o.a),
  $reduce_xnor: inverted((o) => o.list.bit('parity', o.a)),
  $logic_not: inverted((o) => o.truth(o.a)),
  $logic_and: (o) => o.list.bit('and', o.truth(o.a), o.truth(o.b)),
  $logic_or: (o) => o.list.bit('or', o.truth(o.a), o.truth(o.b)),
  $eq: comparing('eq'),
  $eqx: comparing('eq'),
  $ne: inverted(comparing('eq')),
  $nex: inverted(comparing('eq')),
  $lt: comparing('lt'),
  $gt: comparing('lt', true),
  $ge: inverted(comparing('lt')),
  $le: inverted(comparing('lt', true)),
  $shl: shiftLeft,
  $sshl: shiftLeft,
  $shr: (o) => o.list.word('shr', o.widened, o.b),
  $sshr: (o) => o.list.word(o.signedA ? 'shrSigned' : 'shr', o.widened, o.b),
  $shift: shiftEitherWay,
  $shiftx: shiftEitherWay,
};

/** A is the default, and B holds one choice for each bit of S. An unknown choice may as well be another. */
function choose(list: CellList, { connections: { A, B, S } }: JsonCell): Net {
  const isKnown = (bits: readonly JsonBit[]): boolean => bits.some((bit) => bit !== 'x');
  let result = isKnown(A) ? list.gather(A) : undefined;
  for (let index = S.length - 1; index >= 0; index--) {
    const bits = B.slice(index * A.length, (index + 1) * A.length);
    if (!isKnown(bits)) continue;
    result =
      result === undefined ? list.gather(bits) : list.mux(list.gather([S[index]]), list.gather(bits), result);
  }
  return result ?? list.gather(A);
}

/** The cell's result, or undefined if it is of no kind that we know. */
export function translateOperator(list: CellList, cell: JsonCell): Net | undefined {
  if (cell.type === '$mux' || cell.type === '$pmux') return choose(list, cell);
  const operator = operators[cell.type];
  return operator && list.resize(operator(new Operands(list, cell)), cell.connections.Y.length);
}
