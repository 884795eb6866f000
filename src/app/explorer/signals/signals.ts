import type { Simulator } from '../../../compiler/simulator/simulator.ts';
import type { UciMove } from '../../../machine/chess/position.ts';
import { SQUARES } from '../../../machine/chess/squares.ts';
import { decodeMove } from '../../../machine/protocol/wireMoves.ts';

/** One bit a square. */
export type SquareBits = bigint;

export const ALL_SQUARES: SquareBits = 2n ** 64n - 1n;

export function only(square: number | null): SquareBits {
  return square === null ? 0n : 1n << BigInt(square);
}

export function has(bits: SquareBits, square: number): boolean {
  return ((bits >> BigInt(square)) & 1n) === 1n;
}

export function squaresIn(bits: SquareBits): number[] {
  return SQUARES.filter((square) => has(bits, square));
}

/** Reads a simulator's signals by path. A path that the circuit lacks throws a `CircuitError`. */
export class Signals {
  constructor(readonly simulator: Simulator) {}

  has(path: string): boolean {
    return this.simulator.program.signals.has(path);
  }

  number(path: string): number {
    return this.simulator.signal(path).get();
  }

  flag(path: string): boolean {
    return this.number(path) === 1;
  }

  /** For a signal that only some designs have. */
  flagIfAny(path: string): boolean {
    return this.has(path) && this.flag(path);
  }

  signed(path: string): number {
    const signal = this.simulator.signal(path);
    const spare = 32 - signal.width;
    return (signal.get() << spare) >> spare;
  }

  /** A signal of any width. */
  bits(path: string): bigint {
    return this.simulator.peek(path);
  }

  /** The fields `from`, `to` and `promotion` of a struct; null if they are no move. */
  move(path: string): UciMove | null {
    const [from, to, promotion] = ['from', 'to', 'promotion'].map((field) => this.number(`${path}_${field}`));
    return decodeMove(from | (to << 6) | (promotion << 12));
  }
}
