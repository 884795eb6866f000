/** Random shapes. The evaluator holds a value of any shape as its packed bits, in an unsigned BigInt. */
import { Bits, Bool, Enum, SInt, Struct, UInt, Vec, type Shape } from '../../../src/compiler/hdl/index.ts';

export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
  }

  below(limit: number) {
    this.#state = (this.#state + 0x7f4a7c15) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % limit;
  }

  between(least: number, most: number) {
    return least + this.below(most - least + 1);
  }

  oneIn(count: number) {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.below(choices.length)];
  }

  list<T>(least: number, most: number, make: (index: number) => T) {
    return Array.from({ length: this.between(least, most) }, (_, index) => make(index));
  }

  /** Noise with runs of zeros and of ones in it, so that carries travel far and corners come up. */
  bits(width: number) {
    let value = 0n;
    for (let filled = 0; filled < width;) {
      const style = this.below(5);
      const length = style < 2 ? this.pick([2, 5, 12, 40, 130]) : 24;
      const run = style < 2 ? -BigInt(style) : BigInt(this.below(2 ** 24));
      value = (value << BigInt(length)) | BigInt.asUintN(length, run);
      filled += length;
    }
    return BigInt.asUintN(width, value);
  }
}

export type NumberKind = 'Bits' | 'UInt' | 'SInt';

export interface Type {
  kind: NumberKind | 'Bool' | 'Enum' | 'Struct' | 'Vec';
  width: number;
  shape: Shape;
  /** A struct's fields, called f0, f1 and so on, or a vector's elements. */
  parts: Type[];
  /** An enum's names. */
  names: string[];
}

export const WIDEST = 200;
export const BOOL: Type = { kind: 'Bool', width: 1, shape: Bool, parts: [], names: [] };

export function numberType(kind: NumberKind, width: number): Type {
  return { kind, width, shape: { Bits, UInt, SInt }[kind](width), parts: [], names: [] };
}

export const widthOf = (types: Type[]) => types.reduce((sum, { width }) => sum + width, 0);
export const fieldsOf = <T>(items: T[]) => Object.fromEntries(items.map((item, i) => [`f${i}`, item]));

export function structType(parts: Type[]): Type {
  const shape = Struct(fieldsOf(parts.map((part) => part.shape)));
  return { kind: 'Struct', width: widthOf(parts), shape, parts, names: [] };
}

export function vecType(length: number, element: Type): Type {
  const parts = Array.from({ length }, () => element);
  return { kind: 'Vec', width: widthOf(parts), shape: Vec(length, element.shape), parts, names: [] };
}

export function enumType(dice: Dice): Type {
  const names = dice.list(1, 6, (index) => `n${index}`);
  const width = names.length <= 2 ? 1 : names.length <= 4 ? 2 : 3;
  return { kind: 'Enum', width, shape: Enum(`E${names.length}`, names), parts: [], names };
}

/** Any width can come up, but most are narrow or beside the edge of a machine word. */
export function randomWidth(dice: Dice, most = WIDEST) {
  const style = dice.below(8);
  const edge = dice.pick([1, 31, 32, 33, 53, 54, 63, 64, 65, 128, 129]);
  const width = style < 5 ? dice.between(1, 12) : style < 7 ? dice.between(1, WIDEST) : edge;
  return width <= most ? width : dice.between(1, most);
}

export function randomNumber(dice: Dice, kinds: NumberKind[] = ['Bits', 'UInt', 'SInt'], most = WIDEST) {
  return numberType(dice.pick(kinds), randomWidth(dice, most));
}

export function randomType(dice: Dice, most = WIDEST): Type {
  const style = dice.below(most < 12 ? 11 : 13);
  const third = Math.floor(most / 3);
  if (style < 8) return randomNumber(dice, ['Bits', 'UInt', 'UInt', 'SInt', 'SInt'], most);
  if (style < 10) return BOOL;
  if (style === 10) return most < 3 ? BOOL : enumType(dice);
  if (style === 11) return structType(dice.list(1, 3, () => randomType(dice, Math.min(third, 40))));
  return vecType(dice.between(1, 3), randomType(dice, Math.min(third, 40)));
}

export const cut = (bits: bigint, low: number, width: number) => BigInt.asUintN(width, bits >> BigInt(low));
export const partOf = ({ parts }: Type, bits: bigint, index: number) =>
  cut(bits, widthOf(parts.slice(0, index)), parts[index].width);
export const join = (types: Type[], values: bigint[]) =>
  values.reduceRight((high, value, i) => (high << BigInt(types[i].width)) | value, 0n);
/** The number that the bits stand for. */
export const meaning = ({ kind, width }: Type, bits: bigint) =>
  kind === 'SInt' ? BigInt.asIntN(width, bits) : bits;

/** A constant, as its bits and as the literal that a user would write. */
export function randomLiteral(dice: Dice, type: Type): { bits: bigint; literal: unknown } {
  const { kind, width, parts, names } = type;
  if (kind === 'Struct' || kind === 'Vec') {
    const items = parts.map((part) => randomLiteral(dice, part));
    const literals = items.map(({ literal }) => literal);
    const bits = join(
      parts,
      items.map((item) => item.bits),
    );
    return { bits, literal: kind === 'Vec' ? literals : fieldsOf(literals) };
  }
  if (kind === 'Enum') {
    const code = dice.below(names.length);
    return { bits: BigInt(code), literal: names[code] };
  }
  const corner = dice.pick([0n, 1n, -1n, 1n << BigInt(width - 1)]);
  const bits = dice.oneIn(4) ? BigInt.asUintN(width, corner) : dice.bits(width);
  if (kind === 'Bool') return { bits, literal: bits === 1n };
  return { bits, literal: width < 50 ? Number(meaning(type, bits)) : meaning(type, bits) };
}
