import type { Bool } from '../bool.ts';
import type { ModuleBuilder } from '../builder.ts';
import { bitsFor } from '../node.ts';
import { SInt, UInt } from '../numbers.ts';
import { lookup, mux, pack } from '../operators.ts';
import { abandon, report } from '../scope.ts';
import { shapeOf, type Value } from '../shape.ts';

function checkWhole(...numbers: readonly number[]): void {
  const odd = numbers.findIndex((number) => !Number.isSafeInteger(number));
  if (odd < 0) return;
  const message = `a Bounded cannot work with ${numbers[odd]}`;
  abandon({ message, fix: 'keep its constants and its range whole, and within 53 bits.' });
}

/**
 * A whole number whose range is known at compile time, so that arithmetic on it cannot overflow. It is held as
 * a constant offset plus an unsigned excess: offsets add up in the compiler, and no sign is ever extended.
 */
export class Bounded {
  private constructor(
    /** The number less `offset`: all that its wires carry. */
    readonly excess: UInt,
    readonly offset: number,
    readonly min: number,
    readonly max: number,
  ) {
    checkWhole(offset, min, max, max - offset);
  }

  static constant(value: number): Bounded {
    return new Bounded(UInt(0).zero, value, value, value);
  }

  /** `offset + excess`, where the caller vouches that the excess is at most `limit`. */
  static unsigned(excess: UInt, limit: number = 2 ** excess.width - 1, offset: number = 0): Bounded {
    checkWhole(limit);
    return new Bounded(
      UInt(bitsFor(limit)).of(excess.resize(bitsFor(limit))),
      offset,
      offset,
      offset + limit,
    );
  }

  /** Over the whole range of its shape. */
  static signed(value: SInt): Bounded {
    if (value.width === 0) return Bounded.constant(0);
    const half = 2 ** (value.width - 1);
    return Bounded.unsigned(SInt(value.width).of(value).asUInt().xor(half), 2 * half - 1, -half);
  }

  /** One of two constants. */
  static flag(condition: Bool, whenTrue: number = 1, whenFalse: number = 0): Bounded {
    checkWhole(whenTrue, whenFalse);
    const span = Math.abs(whenTrue - whenFalse);
    const shape = UInt(bitsFor(span));
    const excess = mux(whenTrue > whenFalse ? condition : condition.not(), shape.of(span), 0);
    return Bounded.unsigned(excess, span, Math.min(whenTrue, whenFalse));
  }

  /** A table of constants, indexed by the bits of any value. Past its end it reads the least of them. */
  static table(index: Value, entries: readonly number[]): Bounded {
    for (const entry of entries) checkWhole(entry);
    const min = entries.reduce((a, b) => Math.min(a, b), entries.at(0) ?? 0);
    const span = entries.reduce((a, b) => Math.max(a, b), min) - min;
    const excesses = entries.map((entry) => entry - min);
    return Bounded.unsigned(lookup(index, UInt(bitsFor(span)), excesses), span, min);
  }

  plus(other: Bounded | number): Bounded {
    if (typeof other === 'number') return this.plus(Bounded.constant(other));
    const [offset, max] = [this.offset + other.offset, this.max + other.max];
    const width = bitsFor(max - offset);
    return new Bounded(
      this.excess.resize(width).add(other.excess.resize(width)),
      offset,
      this.min + other.min,
      max,
    );
  }

  minus(other: Bounded): Bounded {
    return this.plus(other.negate());
  }

  /** Costs no adder: the bits are inverted and the offset takes up the rest. */
  negate(): Bounded {
    return new Bounded(this.excess.not(), 1 - this.offset - 2 ** this.excess.width, -this.max, -this.min);
  }

  /** By a whole constant. */
  times(factor: number): Bounded {
    checkWhole(factor);
    if (factor < 0) return this.negate().times(-factor);
    const width = bitsFor((this.max - this.offset) * factor);
    const product =
      this.excess.width === 1
        ? mux(this.excess.bit(0), UInt(bitsFor(factor)).of(factor), 0)
        : this.excess.mul(UInt(bitsFor(factor)).of(factor));
    return new Bounded(product.resize(width), this.offset * factor, this.min * factor, this.max * factor);
  }

  /** The same number, under a name in the Verilog. */
  named(m: ModuleBuilder, name: string): Bounded {
    return this.carriedBy(m.wire(name, this.excess));
  }

  /** The same number, one cycle later. */
  delayed(m: ModuleBuilder, name: string): Bounded {
    return this.carriedBy(m.delay(name, this.excess));
  }

  /** The same number on other wires, such as the far side of a port that carries its `excess`. */
  carriedBy(excess: UInt): Bounded {
    return new Bounded(shapeOf(this.excess).of(excess), this.offset, this.min, this.max);
  }

  /** The fewest bits that hold it as an SInt. */
  get signedWidth(): number {
    return Math.max(bitsFor(this.max), bitsFor(-this.min - 1)) + 1;
  }

  /** As an ordinary number. A width that might not hold it is an error. */
  toSigned<W extends number>(width: W): SInt<W> {
    if (width < this.signedWidth) {
      const message = `a number from ${this.min} to ${this.max} does not fit SInt(${width})`;
      report({ message, fix: `use ${this.signedWidth} bits or more.` });
    }
    const own = Math.min(width, this.signedWidth);
    const sum = this.excess.resize(own).add(BigInt.asUintN(own, BigInt(this.offset)));
    return SInt(own)
      .from(pack([sum]))
      .extend(width);
  }
}
