/**
 * Random expressions. Each is written twice, side by side: with the DSL, and as BigInt arithmetic that follows
 * docs/design/dsl.md and knows nothing of netlists.
 */
import * as hdl from '../../../src/compiler/hdl/index.ts';
import {
  BOOL,
  cut,
  enumType,
  fieldsOf,
  join,
  meaning,
  numberType,
  partOf,
  randomLiteral,
  randomNumber,
  randomType,
  randomWidth,
  structType,
  vecType,
  WIDEST,
  type Dice,
  type NumberKind,
  type Type,
} from './types.ts';

/** Shapes are only known as the generator runs, so every value is taken to have every method. */
export type Wire = hdl.Value & Record<string, (...operands: unknown[]) => Wire>;
export type Wires = Map<string, Wire>;
export type Values = Map<string, bigint>;

export interface Term {
  type: Type;
  build(wires: Wires): Wire;
  evaluate(values: Values): bigint;
}

type Rule = (type: Type, terms: Terms) => Term | undefined;

/** `calculate` gets the numbers that the operands stand for, and its result wraps round. */
function apply(
  type: Type,
  operands: Term[],
  build: (...wires: Wire[]) => unknown,
  calculate: (...numbers: bigint[]) => bigint | boolean,
): Term {
  return {
    type,
    build: (wires) => build(...operands.map((operand) => operand.build(wires))) as Wire,
    evaluate(values) {
      const numbers = operands.map((operand) => meaning(operand.type, operand.evaluate(values)));
      return BigInt.asUintN(type.width, BigInt(calculate(...numbers)));
    },
  };
}

const call = (name: string, type: Type, operands: Term[], calculate: Parameters<typeof apply>[3]) =>
  apply(type, operands, (first, ...rest) => first[name](...rest), calculate);
const bitsOf = ({ type }: Term, number: bigint) => BigInt.asUintN(type.width, number);
const joined = (terms: Term[], numbers: bigint[]) =>
  join(
    terms.map(({ type }) => type),
    numbers.map((number, i) => bitsOf(terms[i], number)),
  );
export const partWire = ({ kind }: Type, wire: Wire, index: number) =>
  kind === 'Vec' ? wire.at(index) : (wire[`f${index}`] as unknown as Wire);
const like = ({ kind }: Type, width: number) => numberType(kind as NumberKind, width);
const ARITHMETIC: NumberKind[] = ['UInt', 'SInt'];

const binary =
  (name: string, calculate: (a: bigint, b: bigint) => bigint): Rule =>
  (type, terms) =>
    call(name, type, [terms.value(type), terms.operand(type)], calculate);

const comparison =
  (name: string, holds: (a: bigint, b: bigint) => boolean, kinds?: NumberKind[]): Rule =>
  (_, terms) => {
    const type = randomNumber(terms.dice, kinds);
    return call(name, BOOL, [terms.value(type), terms.operand(type)], holds);
  };

const reduction =
  (name: string, holds: (ones: number, width: number) => boolean): Rule =>
  (_, terms) => {
    const a = terms.value(randomNumber(terms.dice));
    const ones = (x: bigint) => [...bitsOf(a, x).toString(2)].filter((digit) => digit === '1').length;
    return call(name, BOOL, [a], (x) => holds(ones(x), a.type.width));
  };

const shift =
  (name: string, calculate: (a: bigint, amount: bigint) => bigint): Rule =>
  (type, terms) =>
    call(name, type, [terms.value(type), terms.position(type.width + 2)], (a, amount) =>
      calculate(a, amount > 999n ? 999n : amount),
    );

const resizing =
  (name: string, from: (width: number, dice: Dice) => number): Rule =>
  (type, terms) =>
    apply(
      type,
      [terms.value(like(type, from(type.width, terms.dice)))],
      (a) => a[name](type.width),
      (a) => a,
    );

const gate =
  (name: string, holds: (bits: bigint[]) => boolean): Rule =>
  (_, terms) =>
    call(name, BOOL, [terms.value(BOOL), ...terms.dice.list(1, 2, () => terms.operand(BOOL))], (...bits) =>
      holds(bits),
    );

const wideGate =
  (build: typeof hdl.any, holds: (bits: bigint[]) => boolean): Rule =>
  (_, terms) => {
    const conditions = terms.dice.list(0, 10, () => terms.leaf(BOOL));
    return apply(
      BOOL,
      conditions,
      (...wires) => build(wires as never),
      (...bits) => holds(bits),
    );
  };

const membership =
  (name: string, wanted: boolean): Rule =>
  (_, terms) => {
    const type = enumType(terms.dice);
    const operands = [terms.value(type), ...terms.dice.list(1, 2, () => terms.operand(type))];
    return call(name, BOOL, operands, (a, ...others) => others.includes(a) === wanted);
  };

const FOR_ANY: Record<string, Rule> = {
  mux: (type, terms) =>
    apply(
      type,
      [terms.value(BOOL), terms.value(type), terms.operand(type)],
      (c, a, b) => hdl.mux(c as never, a, b as never),
      (c, a, b) => (c ? a : b),
    ),
  choose: (type, terms) =>
    apply(
      type,
      [terms.leaf(BOOL), terms.operand(type), terms.leaf(BOOL), terms.leaf(type), terms.literal(type)],
      (c, a, d, b, last) =>
        hdl.choose(
          type.shape,
          [
            [c, a],
            [d, b],
          ] as never,
          last as never,
        ),
      (c, a, d, b, last) => (c ? a : d ? b : last),
    ),
  lookup(type, terms) {
    const index = terms.value(randomType(terms.dice, 4));
    const entries = terms.dice.list(1, Math.min(2 ** index.type.width, 6), () =>
      randomLiteral(terms.dice, type),
    );
    const literals = entries.map(({ literal }) => literal) as never;
    return apply(
      type,
      [index],
      (at) => hdl.lookup(at, type.shape, literals),
      (at) => entries[Number(bitsOf(index, at))]?.bits ?? 0n,
    );
  },
  at(type, terms) {
    if (type.width > WIDEST / 3) return undefined;
    const vec = terms.value(vecType(terms.dice.between(1, 3), type));
    const { length } = vec.type.parts;
    return call('at', type, [vec, terms.position(length - 1)], (bits, at) =>
      at < length ? partOf(vec.type, bits, Number(at)) : 0n,
    );
  },
  field(type, terms) {
    if (type.width > WIDEST - 10) return undefined;
    const struct = terms.value(structType([randomType(terms.dice, 10), type]));
    return apply(
      type,
      [struct],
      (wire) => wire.f1,
      (bits) => partOf(struct.type, bits, 1),
    );
  },
  pack(type, terms) {
    const low = terms.dice.below(type.width);
    const parts = [low, type.width - low]
      .filter(Boolean)
      .map((width) => terms.value(numberType(terms.dice.pick(ARITHMETIC), width)));
    return apply(
      type,
      parts,
      (...wires) => type.shape.from(hdl.pack(wires)),
      (...numbers) => joined(parts, numbers),
    );
  },
};

const FOR_BITS: Record<string, Rule> = {
  not: (type, terms) => call('not', type, [terms.value(type)], (a) => ~a),
  and: binary('and', (a, b) => a & b),
  or: binary('or', (a, b) => a | b),
  xor: binary('xor', (a, b) => a ^ b),
  shl: shift('shl', (a, amount) => a << amount),
  shr: shift('shr', (a, amount) => a >> amount),
  extend: resizing('extend', (width, dice) => dice.between(1, width)),
  truncate: resizing('truncate', (width, dice) => Math.max(width, randomWidth(dice))),
  resize: resizing('resize', (_, dice) => randomWidth(dice)),
  as: (type, terms) =>
    call(
      `as${type.kind}`,
      type,
      [terms.value(numberType(terms.dice.pick(['Bits', ...ARITHMETIC]), type.width))],
      (a) => a,
    ),
  slice(type, terms) {
    const whole = terms.value(
      numberType(terms.dice.pick(ARITHMETIC), Math.max(type.width, randomWidth(terms.dice))),
    );
    const low = terms.dice.between(0, whole.type.width - type.width);
    return apply(
      type,
      [whole],
      (a) => a.slice(low, type.width)[`as${type.kind}`](),
      (a) => a >> BigInt(low),
    );
  },
};

const FOR_NUMBERS: Record<string, Rule> = {
  add: binary('add', (a, b) => a + b),
  sub: binary('sub', (a, b) => a - b),
  neg: (type, terms) => call('neg', type, [terms.value(type)], (a) => -a),
  addWide(type, terms) {
    if (type.width < 2) return undefined;
    const widths = [type.width - 1, terms.dice.between(1, type.width - 1)];
    if (terms.dice.oneIn(2)) widths.reverse();
    return call(
      'addWide',
      type,
      widths.map((width) => terms.value(like(type, width))),
      (a, b) => a + b,
    );
  },
  mul(type, terms) {
    if (type.width < 2) return undefined;
    const first = terms.dice.between(1, type.width - 1);
    return call(
      'mul',
      type,
      [first, type.width - first].map((width) => terms.value(like(type, width))),
      (a, b) => a * b,
    );
  },
};

const FOR_BOOL: Record<string, Rule> = {
  eq: comparison('eq', (a, b) => a === b),
  ne: comparison('ne', (a, b) => a !== b),
  lt: comparison('lt', (a, b) => a < b, ARITHMETIC),
  le: comparison('le', (a, b) => a <= b, ARITHMETIC),
  gt: comparison('gt', (a, b) => a > b, ARITHMETIC),
  ge: comparison('ge', (a, b) => a >= b, ARITHMETIC),
  anyBit: reduction('any', (ones) => ones > 0),
  allBits: reduction('all', (ones, width) => ones === width),
  parity: reduction('parity', (ones) => ones % 2 === 1),
  boolNot: FOR_BITS.not,
  boolXor: FOR_BITS.xor,
  boolAnd: gate('and', (bits) => !bits.includes(0n)),
  boolOr: gate('or', (bits) => bits.includes(1n)),
  unless: gate('unless', ([first, ...others]) => first === 1n && !others.includes(1n)),
  any: wideGate(hdl.any, (bits) => bits.includes(1n)),
  all: wideGate(hdl.all, (bits) => !bits.includes(0n)),
  is: membership('is', true),
  isNot: membership('isNot', false),
  bit(_, terms) {
    const a = terms.value(randomNumber(terms.dice));
    const { width } = a.type;
    return call('bit', BOOL, [a, terms.position(width - 1)], (x, at) => at < width && cut(x, Number(at), 1));
  },
  equal(_, terms) {
    const type = randomType(terms.dice, 12);
    return apply(
      BOOL,
      [terms.value(type), terms.operand(type)],
      (a, b) => hdl.equal(a, b as never),
      (a, b) => a === b,
    );
  },
};

const FOR_COMPOSITES: Record<string, Rule> = {
  of(type, terms) {
    const parts = type.parts.map((part) => terms.operand(part));
    const build = (...wires: Wire[]) =>
      type.shape.of((type.kind === 'Vec' ? wires : fieldsOf(wires)) as never);
    return apply(type, parts, build, (...numbers) => joined(parts, numbers));
  },
};

const FOR_ARITHMETIC = [FOR_ANY, FOR_BITS, FOR_BITS, FOR_NUMBERS, FOR_NUMBERS];
const RULES = {
  Bool: [FOR_ANY, FOR_BOOL, FOR_BOOL, FOR_BOOL, FOR_BOOL],
  Bits: [FOR_ANY, FOR_BITS, FOR_BITS],
  UInt: FOR_ARITHMETIC,
  SInt: FOR_ARITHMETIC,
  Enum: [FOR_ANY],
  Struct: [FOR_ANY, FOR_COMPOSITES],
  Vec: [FOR_ANY, FOR_COMPOSITES],
};

export const OPERATORS = Object.keys({
  ...FOR_ANY,
  ...FOR_BITS,
  ...FOR_NUMBERS,
  ...FOR_BOOL,
  ...FOR_COMPOSITES,
});

export const signalTerm = (name: string, type: Type): Term => ({
  type,
  build: (wires) => wires.get(name)!,
  evaluate: (values) => values.get(name)!,
});

/** The maker of one module's expressions. */
export class Terms {
  /** Signals, and expressions that may be used again. */
  readonly known: Term[] = [];
  #budget = 0;

  constructor(
    readonly dice: Dice,
    /** Counts what has been generated, by name. */
    readonly note: (feature: string) => void,
  ) {}

  /** A new expression of at most this many operators, not counting conversions. */
  expression(type: Type, operators: number) {
    this.#budget = operators;
    return this.value(type);
  }

  value(type: Type): Term {
    if (this.#budget <= 0) return this.leaf(type);
    this.#budget--;
    const [name, rule] = this.dice.pick(Object.entries(this.dice.pick(RULES[type.kind])));
    const term = rule(type, this);
    if (term === undefined) return this.leaf(type);
    this.note(name);
    this.note(`width ${type.width}`);
    if (this.dice.oneIn(4)) this.known.push(term);
    return term;
  }

  /** A value or a bare literal. */
  operand(type: Type) {
    return this.dice.oneIn(5) ? this.literal(type) : this.value(type);
  }

  literal(type: Type): Term {
    const { bits, literal } = randomLiteral(this.dice, type);
    return { type, build: () => literal as Wire, evaluate: () => bits };
  }

  /** An index or an amount: a JavaScript number up to `most`, or a signal that may point far past it. */
  position(most: number): Term {
    const style = this.dice.below(6);
    const snug = Math.max(most, 1).toString(2).length;
    if (style > 0) return this.value(numberType('UInt', style > 1 ? snug : randomWidth(this.dice)));
    const number = this.dice.between(0, most);
    return { type: numberType('UInt', 8), build: () => number as never, evaluate: () => BigInt(number) };
  }

  /** Something known, cut or stretched to the type; now and then a constant. */
  leaf(type: Type): Term {
    const { dice, known } = this;
    if (dice.oneIn(16))
      return apply(
        type,
        [this.literal(type)],
        (a) => type.shape.of(a as never),
        (a) => a,
      );
    const wide = known.filter((term) => term.type.width >= type.width);
    const source = dice.pick(wide.length > 0 ? wide.slice(-5) : known);
    const low = dice.between(0, Math.max(source.type.width - type.width, 0));
    const kept = Math.min(source.type.width, type.width);
    const build = (a: Wire) => type.shape.from(hdl.pack([a]).slice(low, kept).asSInt().extend(type.width));
    return apply(type, [source], build, (a) => BigInt.asIntN(kept, a >> BigInt(low)));
  }
}
