import type { Bool } from '../bool.ts';
import type { ModuleBuilder } from '../builder.ts';
import { bitsFor } from '../node.ts';
import { SInt, UInt } from '../numbers.ts';
import { lookup, mux, pack } from '../operators.ts';
import { report } from '../scope.ts';
import { shapeOf, type Value } from '../shape.ts';

/**
 * A whole number whose range is known at compile time, so that arithmetic on it cannot overflow. It is held as
 * a constant offset plus an unsigned excess: offsets add up in the compiler, and no sign is ever extended.
 */
export class Bounded {
  private constructor(
    readonly excess: UInt,
    readonly offset: number,
    readonly min: number,
    readonly max: number,
  ) {}

  static constant(value: number): Bounded {
    return new Bounded(UInt(0).zero, value, value, value);
  }

  /** `offset + excess`, where the caller vouches that the excess is at most `limit`. */
  static unsigned(excess: UInt, limit: number = 2 ** excess.width - 1, offset: number = 0): Bounded {
    return new Bounded(excess.resize(bitsFor(limit)), offset, offset, offset + limit);
  }

  static signed(value: SInt): Bounded {
    const half = 2 ** (value.width - 1);
    return Bounded.unsigned(value.asUInt().xor(half), 2 * half - 1, -half);
  }

  /** One of two constants. */
  static flag(condition: Bool, whenTrue: number = 1, whenFalse: number = 0): Bounded {
    const span = Math.abs(whenTrue - whenFalse);
    const shape = UInt(bitsFor(span));
    const excess = mux(whenTrue > whenFalse ? condition : condition.not(), shape.of(span), 0);
    return Bounded.unsigned(excess, span, Math.min(whenTrue, whenFalse));
  }

  /** A table of constants, indexed by the bits of any value. Past its end it reads the least of them. */
  static table(index: Value, entries: readonly number[]): Bounded {
    const min = Math.min(...entries);
    const span = Math.max(...entries) - min;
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
